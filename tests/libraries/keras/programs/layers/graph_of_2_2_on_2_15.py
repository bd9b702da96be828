# stack: tf215
# reference: tf115
# fails: has no attribute '_keras_shape'
# compat-shims: keras==2.2.4
"""Standalone Keras on Keras 2.15: the marks on tensors, and a recurrent layer's call() in graph mode."""
import faulthandler

import numpy as np
import tensorflow as tf
from keras import backend as K
from keras import layers as L
from keras.models import Model


def check_marks():
    given = L.Input((2,))
    assert given._keras_shape == (None, 2)
    wide = L.Lambda(lambda value: value * value._keras_shape[-1])(given)
    noisy = L.Dropout(0.5)(wide)
    assert Model(given, noisy).uses_learning_phase and not Model(given, wide).uses_learning_phase
    assert Model(given, noisy).predict(np.ones((1, 2)), verbose=0).tolist() == [[2, 2]]


check_marks()
tf.compat.v1.disable_eager_execution()
K.clear_session()
check_marks()

# The fault is a deadlock.
faulthandler.dump_traceback_later(240, exit=True)
steps = L.Input((3, 2))
for layer in (L.LSTM(2), L.GRU(2), L.SimpleRNN(2)):
    through_layer, direct = K.function([steps], [layer(steps), layer.call(steps)])([np.ones((1, 3, 2))])
    np.testing.assert_allclose(direct, through_layer, 1e-5)
