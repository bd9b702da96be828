# reference: tf215
"""A checkpoint under a prefix holds the optimizer's state too, and a callback lowers the rate by assignment."""

import os

import numpy as np
import tensorflow as tf
from tensorflow.keras.callbacks import Callback, ModelCheckpoint
from tensorflow.keras.optimizers.legacy import RMSprop

FOLDER = "runs"
x, y = np.array([[1.0], [2.0]]), np.array([[3e-4], [1e-4]])


class Halve(Callback):
    def on_epoch_end(self, epoch, logs=None):
        self.model.optimizer.lr = self.model.optimizer.lr * 0.5


def build():
    model = tf.keras.Sequential([tf.keras.layers.Dense(1, kernel_initializer="zeros", input_shape=(1,))])
    optimizer = RMSprop(1e-4, decay=0.1)
    model.compile(optimizer, "mse")
    return model


first = build()
best = os.path.join(FOLDER, "best")
keep = ModelCheckpoint(filepath=best, monitor="loss", save_best_only=True, save_weights_only=True)
first.fit(x, y, epochs=2, callbacks=[Halve(), keep], verbose=0)
first.save_weights(os.path.join(FOLDER, "last"))
assert os.path.exists(best + ".index")

second = build()
second.load_weights(tf.train.latest_checkpoint(FOLDER))
second.fit(x, y, epochs=2, verbose=0)
got = second.get_weights()[0].item()
RECORDED = 0.000128738
np.testing.assert_allclose(got, RECORDED, rtol=2e-4)
