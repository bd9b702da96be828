# stack: today
# reference: tf215
# fails: FAILED
"""A program for tf.keras 2: custom layers, masks, training modes, added losses, attributes and saving."""
import os

import numpy as np
import tensorflow as tf
from tensorflow import keras
from tensorflow.keras import layers as L

from data.checks import check, fill, run, wave

TOKENS = np.array([[1, 2, 0, 0], [3, 4, 2, 1]])
OTHERS = np.array([[2, 2, 1, 0], [3, 0, 0, 0]])


def stepped(model, x, y, optimizer=None):
    model.compile(optimizer or keras.optimizers.SGD(0.1), "mse" if y is not None else None)
    logs = model.fit(x, y, verbose=0, shuffle=False).history
    return sorted(logs), [logs[key] for key in sorted(logs)], model.get_weights()


class Raw(L.Layer):
    def build(self, input_shape):
        self.w = tf.Variable(tf.random.normal([input_shape.as_list()[-1], 2]))
        self.b = self.add_weight("b", [2])

    def call(self, x, training):
        if tf.reduce_sum(x) > 100:
            x = -x
        self.add_metric(tf.reduce_mean(x), name="level")
        return (x @ self.w + self.b) * (2.0 if training else 1.0)


class Outer(keras.Model):
    def __init__(self):
        super().__init__()
        self.blocks = [Raw()]
        self.head = L.Dense(1)

    def call(self, x, training=False):
        return self.head(self.blocks[0](x, training))


@check
def custom_layers():
    model = Outer()
    model(wave(4, 3))
    return fill(model)(wave(4, 3), False), stepped(model, wave(4, 3), wave(4, 1))


class Scaled(L.Dense):
    def build(self, input_shape):
        self.kernel = self.add_weight(shape=(input_shape[-1], self.units), name="scope/kernel")
        self.add_loss(lambda: tf.reduce_sum(self.kernel**2))
        self.bias = None

    def call(self, x, **kwargs):
        return x @ self.kernel * (2.0 if kwargs.get("training") else 1.0)


class Doubled(L.Layer):
    def call(self, x):
        return tf.concat([x, x], -1)


@check
def subclassed_dense():
    model = keras.Sequential([L.InputLayer((2, 3)), L.TimeDistributed(Doubled()), L.Flatten(), Scaled(1)])
    return stepped(fill(model), wave(4, 2, 3), wave(4, 1))


@check
def masks():
    first, second = L.Input(4), L.Input((4))
    embed = L.Embedding(5, 2, mask_zero=True)
    a, b = embed(first), embed(second)
    _, *state = L.LSTM(2, return_state=True)(L.Bidirectional(L.GRU(1, return_sequences=True))(a))
    decoded = L.LSTM(2, return_sequences=True)(b, initial_state=state)
    merged = L.Multiply()([L.Add()([a, L.TimeDistributed(L.Dense(2))(decoded)]), b])
    model = keras.Model([first, second], [merged, L.SimpleRNN(1)(merged), L.GlobalAveragePooling1D()(decoded)])
    return fill(model)([TOKENS, OTHERS])


@check
def training_mode_stays_local():
    x = L.Input((3,))
    frozen = L.BatchNormalization()(x, training=False)
    model = fill(keras.Model(x, L.BatchNormalization()(L.BatchNormalization()(frozen), training=None)))
    return model(wave(4, 3), training=True)


@check
def batch_statistics():
    model = keras.Sequential([L.TimeDistributed(L.BatchNormalization(momentum=0.5, fused=None), input_shape=(2, 2, 1, 2))])
    return fill(model)(wave(2, 2, 2, 1, 2), training=True), model.get_weights()


@check
def added_loss_and_metric():
    x = L.Input((3,))
    code = L.Dense(2)(x)
    model = keras.Model([x], [L.Dense(3, trainable=False, kernel_regularizer="l2")(code)])
    model.add_loss(tf.reduce_mean((model.output - x) ** 2) + tf.reduce_sum(code))
    model.add_metric(tf.reduce_max(code), name="peak")
    first = stepped(fill(model), wave(4, 3), None)
    model.save("added.h5")
    return first, keras.models.load_model("added.h5").evaluate(wave(4, 3), verbose=0)


@check
def attributes():
    model = keras.Sequential([L.Embedding(5, 2, input_length=4, name="words")])
    model.add(L.Dense(6 / 2, name="hidden"))
    model.add(L.LeakyReLU(alpha=0.25))
    model.add(L.Flatten())
    model.layers[-1]._name = "flat"
    probe = keras.Model(model.input, [model.layers[1].output, model.output])
    with tf.GradientTape() as tape:
        hidden, output = fill(probe)(TOKENS)
    shapes = [layer.output_shape for layer in model.layers], model.layers[1].get_input_shape_at(0)
    return shapes, [w.name for w in model.weights], model.layers[-1].name, tape.gradient(output, hidden)


@check
def states():
    model = fill(keras.Sequential([L.LSTM(1, stateful=True, input_shape=(2, 1), batch_size=2)]))
    model.layers[0].reset_states([wave(2, 1), wave(2, 1)])
    first = model(wave(2, 2, 1))
    model.reset_states()
    return first, model(wave(2, 2, 1))


@check
def custom_activation_by_name():
    keras.utils.get_custom_objects().update({"cube": L.Activation(lambda x: x**3)})
    return L.Activation("cube")(wave(3)), keras.activations.hard_sigmoid(tf.constant(1.0))


@check
def checkpoint_before_building():
    model = Outer()
    model(wave(4, 3))
    fill(model).save_weights("run/outer")
    again = Outer()
    again.load_weights(tf.train.latest_checkpoint("run"))
    keys = [key for key, _ in tf.train.list_variables("run/outer") if "metric" not in key]
    return again(wave(4, 3)), keys


@check
def build_makes_weights():
    model = Outer()
    model.build((None, 3))
    return [tuple(weight.shape) for weight in model.trainable_weights]


@check
def training_resumes():
    def make():
        model = keras.Sequential([L.Dense(2, input_dim=3, use_bias=False), L.BatchNormalization(), L.Dense(1)])
        model.compile(keras.optimizers.Adam(0.1), "mse", metrics=["mae"])
        return model

    x, y, model = wave(4, 3), wave(4, 1), fill(make())
    model.train_on_batch(x, y)
    model.save("resume.hdf5")
    model.save("resume", save_format="tf")
    model.save_weights("resume.ckpt")
    served = tf.saved_model.load("resume")
    outputs = keras.models.load_model("resume")(x), served(x), list(served.signatures["serving_default"](tf.constant(x)).values())
    copies = [keras.models.load_model("resume.hdf5"), make()]
    copies[1].load_weights("resume.ckpt")
    for each in copies:
        each.train_on_batch(x, y)
    return outputs, [each.get_weights()[0] for each in copies], os.path.exists("resume/saved_model.pb")


run("tf_keras_2")
