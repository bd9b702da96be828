# stack: tf215
# reference: tf115
# fails: No module named 'keras.engine'
# compat-shims: keras==2.2.4
"""Standalone Keras on Keras 2.15: the marks on tensors, HDF5 groups, and a recurrent layer's call() in graph mode."""
import faulthandler

import h5py
import numpy as np
import tensorflow as tf
from keras import backend as K
from keras import layers as L
from keras.engine import saving
from keras.models import Model


def check_marks():
    given = L.Input((2,))
    assert given._keras_shape == (None, 2)
    wide = L.Lambda(lambda value: value * value._keras_shape[-1])(given)
    noisy = L.Dropout(0.5)(wide)
    assert Model(given, noisy).uses_learning_phase and not Model(given, wide).uses_learning_phase
    assert Model(given, noisy).predict(np.ones((1, 2)), verbose=0).tolist() == [[2, 2]]


check_marks()
source, *targets = [L.Dense(1, name="head") for _ in range(3)]
for layer in (source, *targets):
    layer(L.Input((2,)))
with h5py.File("head.h5", "w") as file:
    saving.save_weights_to_hdf5_group(file, [source])
    saving.load_weights_from_hdf5_group(file, targets[:1])
    saving.load_weights_from_hdf5_group_by_name(file, targets[1:])
for layer in targets:
    np.testing.assert_allclose(layer.get_weights()[0], saving.preprocess_weights_for_loading(source, source.get_weights())[0])

tf.compat.v1.disable_eager_execution()
K.clear_session()
check_marks()

# The fault is a deadlock.
faulthandler.dump_traceback_later(240, exit=True)
steps = L.Input((3, 2))
for layer in (L.LSTM(2), L.GRU(2), L.SimpleRNN(2)):
    through_layer, direct = K.function([steps], [layer(steps), layer.call(steps)])([np.ones((1, 3, 2))])
    np.testing.assert_allclose(direct, through_layer, 1e-5)
