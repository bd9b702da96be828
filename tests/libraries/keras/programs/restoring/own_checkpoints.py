# stack: today
# reference: tf215
# fails: AssertionError
# compat-shims: keras<3
"""An old program gets back all that it put in a tf.train.Checkpoint, also into a model that is built afterwards."""
import numpy as np
import tensorflow as tf

L = tf.keras.layers


class Block(L.Layer):
    def __init__(self):
        super().__init__()
        self.steps = [[L.Dense(2), tf.nn.tanh] for _ in range(2)]

    def call(self, x):
        for layer, activation in self.steps:
            x = activation(layer(x))
        return x


class Network(tf.keras.Model):
    def __init__(self):
        super().__init__()
        self.first, self.blocks, self.heads = L.Dense(2), [], {"only": L.Dense(1), "size": 1}
        self.blocks.append(Block())

    def call(self, x):
        return self.heads["only"](self.blocks[0](self.first(x)))


def restored(path, model, **others):
    tf.train.Checkpoint(model=model, **others).restore(path).expect_partial()
    return model


x = np.linspace(-1, 1, 8, dtype="float32").reshape(4, 2)
trained = Network()
trained.compile(tf.keras.optimizers.Adam(0.1), "mse")
trained.fit(x, x[:, :1], verbose=0)
expected = trained.predict(x, verbose=0)
for others in ({}, {"optimizer": trained.optimizer}):
    path = tf.train.Checkpoint(model=trained, **others).save("saved/%d" % len(others))
    built = Network()
    built(x)
    np.testing.assert_allclose(restored(path, built)(x), expected, atol=1e-6)
    np.testing.assert_allclose(restored(path, Network())(x), expected, atol=1e-6)
    np.testing.assert_allclose(restored(path, Network()).predict(x, verbose=0), expected, atol=1e-6)
