"""The inputs and the custom objects that the writer and the readers share."""
import keras
import numpy as np
import tensorflow as tf

STEPS = np.linspace(-3, 3, 48, dtype="float32").reshape(4, 3, 4) ** 3 % 4 - 2
IMAGES = STEPS[..., None]
TOKENS = np.array([[1, 2, 3, 0, 0], [4, 1, 0, 0, 0], [1, 2, 3, 4, 2], [1, 0, 0, 0, 0]], "int32")
TEXTS = np.array([["a b c"], ["b b zebra"], ["c a"], ["b"]], object)
TARGETS = STEPS[:, 0, :2]


class Block(keras.layers.Layer):
    def __init__(self, inner, activation=None, **kwargs):
        super().__init__(**kwargs)
        self.inner, self.activation = inner, keras.activations.get(activation)
        self.parts = {"second": keras.layers.Dense(4), "first": keras.layers.Dense(4)}

    def build(self, shape):
        self.shift = self.add_weight(name="shift", shape=(4,), trainable=False)
        self.scale = self.add_weight(name="scale", shape=(4,))

    def call(self, x):
        return self.activation(self.inner(self.parts["first"](self.parts["second"](x * self.scale + self.shift))))

    def get_config(self):
        own = {"inner": keras.layers.serialize(self.inner), "activation": keras.activations.serialize(self.activation)}
        return {**super().get_config(), **own}

    @classmethod
    def from_config(cls, config):
        return cls(**{**config, "inner": keras.layers.deserialize(config["inner"])})


class Net(keras.Model):
    def __init__(self):
        super().__init__()
        self.recurrent = keras.layers.SimpleRNN(3)
        self.dense = keras.layers.Dense(3)
        self.output_layer = keras.layers.Dense(2)

    def call(self, x):
        return self.output_layer(self.dense(self.recurrent(x)))


def twice(x):
    return x * 2


CUSTOM = {"Block": Block, "Net": Net, "twice": twice}


def outputs(model, x):
    found = model(tf.nest.map_structure(tf.constant, x), training=False)
    return np.concatenate([np.ravel(each).astype(float) for each in tf.nest.flatten(found)])


def after_a_step(model, x):
    model.run_eagerly = True
    model.train_on_batch(x, TARGETS)
    return outputs(model, x)
