# stack: tf215
# reference: tf215
# fails: never
"""Keras 2's own files go to Keras 2's own readers."""
import keras
import numpy as np
import tensorflow as tf


class Scale(keras.layers.Layer):
    """Its weight has the name that Keras 3 gives a Dense layer's."""

    def build(self, shape):
        self._kernel = self.add_weight(name="scale", shape=shape[-1:])

    def call(self, x):
        return x * self._kernel


def build():
    model = keras.Sequential([keras.layers.Dense(2, "hard_sigmoid", input_shape=(3,)), Scale()])
    model.compile("adam", "mse", run_eagerly=True)
    return model


x = np.linspace(-2, 2, 6, dtype="float32").reshape(2, 3)
model = build()
model.train_on_batch(x, x[:, :2])
for path in ("model.keras", "model.h5", "folder"):
    model.save(path)
    np.testing.assert_array_equal(keras.models.load_model(path, {"Scale": Scale})(x), model(x))
for path in ("model.weights.h5", "weights.h5", "checkpoint_file"):
    model.save_weights(path)
    other = keras.models.model_from_json(model.to_json(), {"Scale": Scale})
    status = other.load_weights(path)
    status and status.expect_partial()
    np.testing.assert_array_equal(other(x), model(x))
other = build()
tf.train.Checkpoint(model=other).restore(tf.train.Checkpoint(model=model).save("objects")).expect_partial()
np.testing.assert_array_equal(other(x), model(x))
