# stack: today tf219
# reference: none
# fails: Unknown layer: 'Cast'
"""Keras 3's own HDF5 files load with their operations and axes, and a layer of the user's keeps its name."""
import keras
import numpy as np
from keras import layers, ops


class Square(layers.Layer):
    def call(self, x):
        return x + 1

    def get_config(self):
        return {"name": self.name}


x = np.random.RandomState(0).randn(2, 3, 4).astype("float32")
given = keras.Input((3, 4))
shares = layers.Softmax(axis=[1, 2])(layers.Add()([given * 2.0 + given, given]))
totals = ops.sum(ops.cast(Square()(shares), "float64"), axis=[0, 1])
model = keras.Model(given, [layers.Softmax(axis=1)(given), shares, totals])
model.save("model.h5")
for found, expected in zip(keras.models.load_model("model.h5", {"Square": Square})(x), model(x)):
    np.testing.assert_allclose(found, expected, 1e-6)
