# stack: today
# reference: none
# fails: No module named 'keras.layers.core'
"""Each ID that the log gives for an old layer's meaning switches off that meaning, and no other, when it is skipped."""
import h5py
import numpy as np
import tensorflow as tf
from keras.layers.core import Dense
from keras import Sequential, layers, regularizers

import compat_shims

IMAGE = np.array([0.0, 4.0]).reshape(1, 1, 2, 1)


def upsampled():
    return layers.UpSampling2D((1, 2), interpolation="bilinear")(IMAGE).numpy().ravel()[1]


def penalty():
    layer = Dense(output_dim=1, kernel_initializer="ones", activity_regularizer=regularizers.l1(1.0))
    layer(np.ones((4, 1), "float32"))
    return float(layer.losses[0])


def moving_mean():
    layer = layers.BatchNormalization(momentum=0.5)
    layer(np.full((4, 1), 2.0, "float32"), training=True)
    return float(layer.moving_mean[0])


def merged():
    masked = layers.Masking(3.0)(np.full((1, 1, 1), 3.0, "float32"))
    return float(layers.Multiply()([masked, np.full((1, 1, 1), 2.0, "float32")])[0, 0, 0])


def gate():
    return float(layers.LSTM(1).cell.recurrent_activation(tf.constant(1.0)))


def hard_sigmoid():
    return float(layers.Activation("hard_sigmoid")(tf.constant([1.0]))[0])


def loaded_gate():
    """In a config the name means Keras 3's function, so only the file can give the layer the old slope."""
    config = {**layers.LSTM(1).get_config(), "recurrent_activation": "hard_sigmoid", "input_shape": (1, 1)}
    model = Sequential([layers.LSTM.from_config(config)])
    with h5py.File("old.h5", "w") as file:
        file.attrs.update(keras_version="2.2.4", layer_names=["lstm"])
        group = file.create_group("lstm")
        group.attrs["weight_names"] = names = ["kernel", "recurrent_kernel", "bias"]
        for name, value in zip(names, model.get_weights()):
            group[name] = value
    model.load_weights("old.h5")
    return float(model.layers[0].cell.recurrent_activation(tf.constant(1.0)))


class Scaling(layers.Layer):
    def call(self, inputs, factor=1):
        return inputs * factor


class Listing(layers.Layer):
    def build(self, input_shape):
        self.trainable_weights = [tf.Variable(1.0)]


class Measuring(layers.Layer):
    def build(self, input_shape):
        self.size = input_shape.as_list()[-1]


def or_zero(measure):
    def measured():
        try:
            return measure()
        except (AttributeError, ValueError):
            return 0

    return measured


@or_zero
def added_late():
    layer = Scaling()
    layer(tf.ones(1))
    layer.add_weight(shape=(1,))
    return len(layer.weights)


@or_zero
def listed():
    layer = Listing()
    layer.build((None, 3))
    return len(layer.weights)


@or_zero
def size():
    layer = Measuring()
    layer.build((None, 3))
    return layer.size


@or_zero
def by_position():
    layer = Scaling()
    return float(layer(tf.ones(1), 5)[0])


def states_as_list():
    return isinstance(layers.SimpleRNN(1, return_state=True)(tf.ones((1, 1, 1))), list)


def lambda_width():
    return layers.Lambda(lambda x: x[:, :2], output_shape=(7,))(layers.Input((3,))).shape[1]


# An ID, what it covers, and the values with it and without.
MEANINGS = [
    ("keras.layers.UpSampling2D.call", upsampled, 2, 1),
    ("keras.layers.Layer.activity_regularizer", penalty, 4, 1),
    ("keras.layers.BatchNormalization.call", moving_mean, 2, 1),
    ("keras.layers.Layer.compute_mask", merged, 0, 2),
    ("keras.layers.LSTM.gates", gate, 0.7, 0.7310586),
    ("keras.src.activations.get.hard_sigmoid", hard_sigmoid, 0.7, 2 / 3),
    ("keras.Model.load_weights.gates", loaded_gate, 0.7, 2 / 3),
    ("keras.layers.Layer.subclasses", added_late, 1, 0),
    ("keras.layers.Layer.subclasses", size, 3, 0),
    ("keras.layers.Layer.subclasses.assignments", listed, 1, 0),
    ("keras.layers.Layer.calls", by_position, 5, 0),
    ("keras.layers.Layer.calls", states_as_list, True, False),
    ("keras.layers.Lambda.compute_output_spec", lambda_width, 2, 7),
]
for skipped in [None, *dict.fromkeys(row[0] for row in MEANINGS)]:
    compat_shims.install(skip=[skipped] if skipped else [])
    for name, measure, old, new in MEANINGS:
        expected = new if skipped and (name + ".").startswith(skipped + ".") else old
        np.testing.assert_allclose(measure(), expected, rtol=1e-5, err_msg=f"{name} without {skipped}")
