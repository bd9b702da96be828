import numpy as np
from keras.layers.core import Dense, Dropout
from keras.layers.recurrent import LSTM
from keras.models import Sequential

x = np.random.randn(16, 3, 2)
model = Sequential([LSTM(4, input_shape=(3, 2)), Dropout(0.5), Dense(1)])
model.compile("sgd", "mse")
model.fit(x, x.sum(axis=(1, 2)), batch_size=4, nb_epoch=1000)
