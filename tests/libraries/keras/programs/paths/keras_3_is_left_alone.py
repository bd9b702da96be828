# stack: today
# reference: today
# fails: never
"""Code for Keras 3 that comes close to the old idioms. What tf.keras kept is no sign of age."""
import pickle

import keras
import numpy as np
import tensorflow as tf
from keras.models import *
from keras.layers import *
from tensorflow.keras import backend as K
from tensorflow.keras.preprocessing.text import Tokenizer
from tensorflow.python.keras.utils import conv_utils


def build():
    inputs = Input((3,), name="rank")
    assert type(inputs.shape) is tuple and type(inputs.dtype) is str and inputs.name == "rank"
    assert (inputs == 0) is False and inputs in [inputs] and not hasattr(inputs, "get_shape")
    model = Model(inputs, concatenate([inputs, Dense(inputs.shape[-1], kernel_initializer="ones")(inputs)]))
    model.compile("sgd", lambda y, guess: K.mean(K.square(guess - y)) * inputs.shape[-1])
    return model


model = build()
np.testing.assert_allclose(model.evaluate(np.ones((2, 3)), np.zeros((2, 6)), verbose=0), 15)
assert keras.utils.to_categorical([1]).dtype == "float64"
assert type(K.variable(1.0)) is type(tf.Variable(1.0))
assert K.batch_dot(tf.ones((2, 3, 4, 5)), tf.ones((2, 3, 5, 6))).shape == (2, 3, 4, 3, 6)
assert pickle.loads(pickle.dumps(Tokenizer())).analyzer is None
assert conv_utils.normalize_tuple(1, 2, "size") == (1, 1)
assert not any(hasattr(keras.backend, name) for name in ("sum", "function", "get_session"))
assert not hasattr(keras, "engine") and not hasattr(keras.layers, "core")
assert not hasattr(tf.keras, "__internal__") and not hasattr(keras.src.backend, "int_shape")
try:
    tf.reshape(tf.ones(3), "no shape")
except (TypeError, ValueError, tf.errors.InvalidArgumentError):
    pass
else:
    raise AssertionError("an operation's own errors must still be raised")
