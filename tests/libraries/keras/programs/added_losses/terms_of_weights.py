# stack: today tf215
# reference: tf115
# fails: has no attribute 'enable_resource_variables'
"""A tensor made of weights follows them in a loss, and a layer's loss may read the model's other tensors."""
# compat-shims: keras>=2.2,<2.3 tensorflow<2

import importlib
import pathlib
import sys

import numpy as np
import tensorflow as tf
from keras import backend as K
from keras import layers, regularizers
from keras.models import Model, Sequential
from keras.optimizers import SGD

# With reference variables, Keras 2.2 races its own updates.
tf.enable_resource_variables()
X = np.sin(np.arange(8.0)).reshape(4, 2)
MODERN = """# compat-shims: keras>=2.15 tensorflow>=2.15
import keras
import tensorflow as tf

layer = keras.layers.Dense(1, use_bias=False, kernel_initializer="ones")
layer.build((None, 1))
snapshot = tf.identity(layer.kernel)
layer.kernel.assign([[3.0]])
assert tf.function(lambda: tf.reduce_sum(layer.kernel - snapshot))() == 2
"""


def linear():
    x, dense = layers.Input((2,)), layers.Dense(2)
    model = Model(x, dense(x))
    model.set_weights([np.array([[1.0, -2], [0.5, 3]]), np.array([0.1, 0.2])])
    return model, dense


def trained(model, loss="mse"):
    model.compile(optimizer=SGD(lr=0.05), loss=loss)
    losses = [model.train_on_batch(X, X if loss else None) for _ in range(3)]
    return [losses[-1], *(abs(each).sum() for each in model.get_weights())]


def alone():
    model, dense = linear()
    kernel, bias = dense.kernel, dense.bias
    parts = [K.sum(K.gather(kernel, [1])), K.max(np.array([2, 1], "float32") * bias), K.mean(K.abs(kernel[:, 0]))]
    orthogonality = tf.norm(K.dot(K.transpose(kernel), kernel) - K.eye(2))
    model.add_loss(0.01 * orthogonality + tf.reduce_sum(parts) + regularizers.l1(0.1)(kernel))
    return trained(model)


def beside_the_models_tensors():
    model, dense = linear()
    contraction = K.mean(K.square(model.output) * K.sum(K.square(dense.kernel), axis=0))
    model.add_loss(0.01 * contraction + 0.1 * sum(tf.nn.l2_loss(each) for each in model.trainable_weights))
    return trained(model, None)


def closed_over_after_training():
    model, dense = linear()
    trained(model)
    drift = K.sum(K.square(dense.kernel - K.get_value(dense.kernel)))
    return trained(model, lambda true, predicted: K.mean(K.square(true + predicted)) + drift)


def annealed():
    model, _ = linear()
    share = K.variable(0.0)
    model.add_loss((1 - share) * K.mean(K.square(model.output)))
    trained(model)
    K.set_value(share, 3.0)
    return [model.test_on_batch(X, X)]


class Doubled(layers.Layer):
    def build(self, input_shape):
        self.scale = self.add_weight(name="scale", shape=(2,), initializer="ones")
        self.add_loss(0.3 * K.sum(K.square(self.scale)))
        self.twice = 2 * self.scale
        self.built = True

    def call(self, inputs):
        return inputs * self.twice


def in_build():
    return trained(Sequential([Doubled(input_shape=(2,))]))


def outer_tensors():
    model, _ = linear()
    z_mean = model.output
    z_log_var = layers.Dense(2, kernel_initializer="identity")(model.input)
    z = layers.Lambda(lambda pair: pair[0] + K.exp(pair[1] / 2))([z_mean, z_log_var])

    class Variational(layers.Layer):
        def vae_loss(self, x, decoded):
            divergence = -0.5 * K.sum(1 + z_log_var - K.square(z_mean) - K.exp(z_log_var), axis=-1)
            return K.mean(K.sum(K.square(x - decoded), axis=-1) + divergence) / 10

        def call(self, inputs):
            self.add_loss(self.vae_loss(*inputs), inputs=inputs)
            return inputs[0]

    decoded = layers.Dense(2, kernel_initializer="ones")(z)
    vae = Model(model.input, Variational()([model.input, decoded]))
    return [trained(vae, None)[0], abs(model.get_weights()[0]).sum(), vae.evaluate(X, None, verbose=0)]


for check, expected in [
    (alone, [5.54733, 5.77039, 0.11566]),
    (beside_the_models_tensors, [0.95873, 6.33957, 0.28072]),
    (closed_over_after_training, [4.00987, 5.86004, 0.06439]),
    (annealed, [-3.05508]),
    (in_build, [0.67193, 1.60485]),
    (outer_tensors, [1.80577, 6.26752, 1.43713]),
]:
    found = check()
    np.testing.assert_allclose(found, expected, atol=3e-5, err_msg=check.__name__)

if not tf.__version__.startswith("1."):
    pathlib.Path("modern.py").write_text(MODERN)
    sys.path.insert(0, ".")
    importlib.invalidate_caches()
    importlib.import_module("modern")
