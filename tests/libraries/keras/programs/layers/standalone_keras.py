# stack: today
# reference: tf115
# fails: No module named 'keras.engine'
"""A program for Keras 2.2: its custom layers, the layers that are gone, and those that now compute something else."""
import h5py
import keras
import numpy as np
from keras import backend as K
from keras import layers as L
from keras.engine.topology import Layer
from keras.models import Model, Sequential, load_model

from data.checks import check, fill, run, wave


def stepped(model, x, y, steps=1):
    model.compile(keras.optimizers.SGD(0.1), "mse")
    return [float(model.train_on_batch(x, y)) for _ in range(steps)], model.get_weights()


@check
def names_count_from_one():
    x = L.Input((3,))
    model = Model(x, L.Dense(1)(L.Dense(output_dim=2)(x)))
    return [layer.name for layer in model.layers], model.get_layer("dense_1").output_shape, "input_1" in model.input_names


class Listed(Layer):
    def build(self, input_shape):
        self.W = keras.initializers.get("uniform")((input_shape[-1], 2))
        self.W = K.variable(self.W, name="W")
        self.b = K.variable(np.zeros(2))
        self.constant = K.variable(2.0)
        self.trainable_weights = [self.b]
        self.trainable_weights.append(self.W)

    def call(self, x, mask=None):
        return K.dot(x, self.W) * self.constant + self.b

    def compute_output_shape(self, input_shape):
        return input_shape[0], 2


@check
def listed_weights():
    return stepped(fill(Sequential([Listed(input_shape=(3,))])), wave(4, 3), wave(4, 2))


@check
def batch_normalization():
    model = fill(Sequential([L.BatchNormalization(input_shape=(2, 2, 2)), L.Flatten(), L.BatchNormalization(), L.BatchNormalization(trainable=False)]))
    return stepped(model, wave(4, 2, 2, 2), wave(4, 8), steps=2)


@check
def activity_penalty():
    model = fill(Sequential([L.Dense(2, input_dim=3, activity_regularizer=keras.regularizers.l1(0.1))]))
    first = stepped(model, wave(4, 3), wave(4, 2))
    model.save("sparse.model")
    return first, h5py.is_hdf5("sparse.model"), float(load_model("sparse.model").test_on_batch(wave(4, 3), wave(4, 2)))


@check
def bilinear_upsampling():
    return Sequential([L.UpSampling2D(interpolation="bilinear", input_shape=(2, 2, 1))]).predict_on_batch(wave(1, 2, 2, 1))


@check
def removed_layers():
    layers = [L.LocallyConnected2D(2, (2, 2), input_shape=(3, 4, 2)), L.Reshape((6, 2)), L.LocallyConnected1D(2, 2, strides=2)]
    model = fill(Sequential(layers + [L.Flatten(), L.Highway(activation="relu"), L.MaxoutDense(2), L.ThresholdedReLU(0.1)]))
    return model.predict_on_batch(wave(2, 3, 4, 2))


@check
def popped_layer_and_slashes():
    x = L.Input((3,))
    model = Model(x, L.Dense(1)(L.Dense(2, name="block/dense", weights=[wave(3, 2), wave(2)])(x)))
    model.layers.pop()
    return Model(x, model.layers[-1].output).predict_on_batch(wave(2, 3)), model.get_layer("block/dense").input_shape


@check
def gates_survive_saving():
    model = fill(Sequential([L.Embedding(5, 2), L.Bidirectional(L.GRU(2)), L.Activation("hard_sigmoid")]))
    model.save("gates.h5")
    copies = [load_model("gates.h5"), keras.models.model_from_json(model.to_json())]
    copies[1].load_weights("gates.h5")
    return [each.predict_on_batch(np.array([[1, 2, 4]])) for each in [model] + copies]


@check
def initializer_draws_again():
    shared = keras.initializers.RandomNormal()
    first, second = Sequential([L.Dense(2, kernel_initializer=shared, input_dim=2), L.Dense(2, kernel_initializer=shared)]).get_weights()[::2]
    return bool(np.array_equal(first, second))


run("standalone_keras")
