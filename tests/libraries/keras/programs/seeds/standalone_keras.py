# stack: today tf215
# reference: tf115
# fails: AssertionError
"""Under `np.random.seed`, Keras 2.2's weights, masks, noise and shuffles, and then the same draws for the program."""
# compat-shims: keras>=2.2,<2.2.5 tensorflow<2

import random
import sys
from unittest import mock

import numpy as np

np.random.seed(7)

import tensorflow as tf
from keras import backend as K
from keras import initializers, layers
from keras.datasets import boston_housing
from keras.models import Model, Sequential
from keras.optimizers import SGD


def mark(array):
    """One number that depends on every element and its place."""
    return np.dot(np.ravel(array), np.cos(np.arange(np.size(array))))


def data(*shape):
    return np.sin(np.arange(np.prod(shape))).reshape(shape).astype("float32")


def trained(model, x, **options):
    # The signs of an orthogonal matrix's vectors depend on LAPACK.
    pairs = zip(model.weights, model.get_weights())
    model.set_weights([abs(value) if "recurrent" in weight.name else value for weight, value in pairs])
    # Keras 2.2 races its own updates, so the weights stay as they are.
    model.compile(SGD(lr=0.0), "mse")
    history = model.fit(x, data(len(x), 2), batch_size=4, epochs=2, verbose=0, **options).history
    return [sum(map(mark, model.get_weights())), *history["loss"]]


def every_initializer():
    names = "uniform normal truncated_normal glorot_uniform glorot_normal he_uniform he_normal lecun_uniform".split()
    dense = [layers.Dense(3 + i % 2, kernel_initializer=name, bias_initializer=name) for i, name in enumerate(names)]
    shared = initializers.RandomNormal(seed=3)
    dense += [layers.Dense(4, kernel_initializer=each) for each in (shared, shared, initializers.Orthogonal(seed=5))]
    dense += [layers.Dense(2, kernel_initializer=lambda shape, dtype=None: K.random_normal(shape))]
    Sequential([layers.InputLayer((3,)), *dense])
    return [sum(mark(abs(each)) for each in layer.get_weights()) for layer in dense]


def noise_under_a_graph_seed():
    tf.set_random_seed(5)
    model = Sequential()
    model.add(layers.Dropout(0.3, seed=4, input_shape=(4, 4, 2)))
    for layer in layers.Conv2D(3, 2), layers.SpatialDropout2D(0.3), layers.Flatten(), layers.GaussianNoise(0.3):
        model.add(layer)
    for layer in layers.Dense(4), layers.GaussianDropout(0.2), layers.AlphaDropout(0.3), layers.Dense(2):
        model.add(layer)
    return trained(model, data(12, 4, 4, 2), validation_split=0.2)


def recurrent_after_clear_session():
    K.clear_session()
    both = layers.Bidirectional(layers.GRU(3, dropout=0.3, recurrent_dropout=0.2, return_sequences=True))
    model = Sequential([layers.Embedding(5, 3, input_length=4), both, layers.LSTM(3, dropout=0.3), layers.Dense(2)])
    return trained(model, np.arange(40).reshape(10, 4) % 5, shuffle="batch")


def each_use_has_its_own_masks():
    def sample(mean):
        return mean + K.random_normal(K.shape(mean))

    inner = Sequential([layers.Dense(2, input_dim=3), layers.Dropout(0.4), layers.Lambda(sample)])
    x, drop = layers.Input((3,)), layers.Dropout(0.2)
    model = Model(x, layers.Dense(2)(layers.concatenate([inner(drop(x)), inner(drop(layers.Dense(3)(x)))])))
    return trained(model, data(10, 3), validation_split=0.1) + trained(inner, data(10, 3))


def no_input_shape():
    model = Sequential([layers.Dense(3), layers.Dropout(0.3), layers.Dense(2)])
    model.compile(SGD(lr=0.0), "mse")
    return model.fit(data(10, 3), data(10, 2), batch_size=4, epochs=2, verbose=0).history["loss"]


def loading_reseeds():
    np.savez("houses.npz", x=data(10, 2), y=np.arange(10))
    with mock.patch.dict(boston_housing.load_data.__globals__, get_file=lambda *args, **kwargs: "houses.npz"):
        return list(boston_housing.load_data()[1][1])


def warnings():
    records = sys.modules["compat_shims"].report() if "compat_shims" in sys.modules else []
    return " ".join(each["message"] for each in records if each["event"] == "warned" and each["name"] == "keras.seeds")


assert np.random.randint(1000) == 175, 'the imports must draw nothing'
for check, expected in [
    (recurrent_after_clear_session, [-3.70058, 0.47306, 0.47257, 0.01916, 0.13436]),
    (every_initializer, [0.05462, 0.00865, 0.07414, 1.57351, -0.10184, -2.10735, 1.36882, 1.89972, 0.20353, 0.20353, 0.18817, 2.02786, 0.57984, 0.13436]),
    (noise_under_a_graph_seed, [-1.69073, 1.78133, 4.05652, 0.90959, 0.13436]),
    (recurrent_after_clear_session, [-3.70058, 0.47306, 0.47257, 0.01916, 0.13436]),
    (each_use_has_its_own_masks, [-1.66604, 2.85554, 3.36713, 0.59251, 1.92484, 1.70491, 0.34876, 0.13436]),
    (loading_reseeds, [2, 5, 0.29617, 0.13436]),
    (no_input_shape, [1.17583, 0.86183, 0.90959, 0.13436]),
]:
    np.random.seed(7)
    random.seed(1)
    found = [*check(), np.random.rand(), random.random()]
    np.testing.assert_allclose(found, expected, atol=3e-5, err_msg=check.__name__)

assert not warnings(), warnings()
if "compat_shims" in sys.modules:
    model = Sequential([layers.TimeDistributed(layers.Dropout(0.5), input_shape=(1, 2))])
    model.compile(SGD(lr=0.0), "mse")
    model.fit(data(4, 1, 2), data(4, 1, 2), steps_per_epoch=1, verbose=0)
    assert "With steps_per_epoch" in warnings()
    assert ("cannot be given the stream" in warnings()) == hasattr(sys.modules["keras"], "ops")
