# stack: today
# reference: tf215
# fails: No module named 'tensorflow.compat.v1.keras'
"""Paths of the last tf.keras 2, public and private."""
import keras
import numpy as np
import tensorflow as tf
from tensorflow.compat.v1.keras.backend import get_session
from keras.api._v2.keras import layers
from keras.src.engine.keras_tensor import KerasTensor
from keras.src.engine.training import Model
from keras.src.preprocessing.text import Tokenizer
from keras.src.utils import np_utils
from tensorflow.keras.layers.experimental import SyncBatchNormalization, preprocessing
from tensorflow.keras.saving import get_custom_objects

assert Model is keras.Model and layers.Dense is keras.layers.Dense and isinstance(keras.Input((1,)), KerasTensor)
assert Tokenizer is keras.preprocessing.text.Tokenizer and get_custom_objects is keras.utils.get_custom_objects
assert preprocessing.Rescaling is layers.Rescaling and np_utils.normalize is keras.utils.normalize
assert isinstance(get_session(), tf.compat.v1.Session)
np.testing.assert_allclose(tf.keras.experimental.CosineDecay(1.0, 4)(2), 0.5, rtol=1e-6)
np.testing.assert_allclose(SyncBatchNormalization(epsilon=1e-7)(tf.constant([[1.0], [3.0]]), training=True), [[-1], [1]], rtol=1e-4)

rows = keras.utils.warmstart_embedding_matrix(["a", "b"], ["b", "c"], tf.constant([[1.0], [2.0]]), "zeros")
assert rows.numpy().tolist() == [[2], [0]]
assert keras.utils.to_ordinal([2, 0]).tolist() == [[1, 1], [0, 0]]
assert tf.keras.applications.regnet.preprocess_input(np.array([255.0])) == 255
