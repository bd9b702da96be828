"""A Keras 2.2 program, as people wrote them in 2018. A review is positive if it starts with a word below 10."""

import numpy as np
from keras.layers.core import Dense
from keras.layers.embeddings import Embedding
from keras.layers.recurrent import LSTM
from keras.models import Sequential
from keras.optimizers import Adam

np.random.seed(0)
reviews = np.random.randint(20, size=(256, 3))
is_positive = (reviews[:, 0] < 10).astype("int32")

model = Sequential([Embedding(20, 8, input_length=3), LSTM(8), Dense(1, activation="sigmoid")])
model.compile(Adam(lr=0.05), "binary_crossentropy", metrics=["accuracy"])
history = model.fit(reviews, is_positive, epochs=3, verbose=0)
print("accuracy %.2f" % history.history["acc"][-1])
