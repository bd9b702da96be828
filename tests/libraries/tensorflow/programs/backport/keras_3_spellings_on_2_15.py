# stack: tf215
# reference: today
# fails: cannot import name 'ops'
"""A Keras 3 program on Keras 2.15."""
import keras
import numpy as np
from keras import ops
from numpy.testing import assert_allclose


@keras.saving.register_keras_serializable()
class Centre(keras.Layer):
    def call(self, x):
        rows = ops.reshape(x, (ops.shape(x)[0], -1))
        return rows - ops.mean(rows, axis=1, keepdims=True)


inputs = keras.Input((2,))
hidden = keras.layers.LeakyReLU(negative_slope=0.5)(Centre()(inputs))
outputs = keras.layers.Activation("relu6")(ops.concatenate([ops.square(hidden), ops.abs(hidden)], axis=1))
assert_allclose(keras.Model(inputs, outputs).predict(np.float32([[0, 6]]), verbose=0), [[2.25, 6, 1.5, 3]])

x = ops.convert_to_tensor([[1.0, 4.0], [3.0, 2.0]])
for got, want in [
    (ops.argmax(x), 1),
    (ops.argmin(x, axis=1), [0, 1]),
    (ops.mean(ops.arange(4)), 1.5),
    (ops.sum(x, 0), [4, 6]),
    (ops.var(x), 1.25),
    (ops.clip(ops.transpose(x), 2, 3), [[2, 3], [3, 2]]),
    (ops.where(x > 2, x, 0.0), [[0, 4], [3, 0]]),
    (ops.one_hot(ops.array([1]), 2), [[0, 1]]),
    (ops.gelu(x)[0, 0], 0.841192),
    (ops.leaky_relu(-x)[0], [-0.2, -0.8]),
    (keras.activations.silu(x)[0, 0], 0.731059),
]:
    assert_allclose(ops.convert_to_numpy(got), want, atol=1e-5)
assert keras.config.floatx() == "float32" and keras.config.backend() == "tensorflow"
assert issubclass(keras.losses.Huber, keras.Loss)

assert_allclose(keras.activations.relu(-x, negative_slope=0.5)[0], [-0.5, -2])
assert keras.utils.to_categorical(x=[1], num_classes=2).tolist() == [[0, 1]]
layers = [keras.layers.InputLayer(shape=(2, 2)), keras.layers.GRU(3, use_cudnn=False), keras.layers.Dense(1, lora_rank=None)]
assert keras.Sequential(layers).output_shape == (None, 1)
