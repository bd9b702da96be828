"""A port of old_lstm.py that has overlooked the change in the LSTM's gates."""
import keras
import numpy as np
from keras.layers import LSTM, Dense, Dropout

x = np.random.randn(16, 3, 2)
model = keras.Sequential([keras.Input((3, 2)), LSTM(4, name="memory"), Dropout(0.5), Dense(1, name="head")])
model.compile("sgd", "mse")
model.fit(x, x.sum(axis=(1, 2)), batch_size=4, epochs=1000)
