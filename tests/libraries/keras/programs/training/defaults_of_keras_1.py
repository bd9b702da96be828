# stack: today
# reference: none
# fails: ImportError
"""Keras 1 trained for ten epochs, and its optimizers' epsilon was 1e-8."""

import numpy as np
from keras import initializations
from keras.layers.core import Dense
from keras.models import Sequential
from keras.optimizers import Adam

model = Sequential([Dense(output_dim=1, input_dim=1, init=initializations.get("zero"))])
model.compile(loss="mse", optimizer=Adam())
assert model.optimizer.epsilon == 1e-8 and Adam(epsilon=0.1).epsilon == 0.1

x = np.ones((4, 1))
histories = [model.fit(x, x, verbose=0), model.fit(x, x, nb_epoch=2, verbose=0), model.fit(x, x, 4, 3, 0)]
assert [len(each.history["loss"]) for each in histories] == [10, 2, 3]


def batches():
    while True:
        yield x, x


# The generators counted samples, and drew batches until they had enough.
before = int(model.optimizer.iterations.numpy())
model.fit_generator(batches(), 10, nb_epoch=2, validation_data=batches(), nb_val_samples=4, verbose=0)
assert int(model.optimizer.iterations.numpy()) == before + 6
assert len(model.predict_generator(batches(), val_samples=8)) == 8
