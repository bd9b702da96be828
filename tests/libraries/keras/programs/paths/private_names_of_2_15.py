# stack: today
# reference: tf215
# fails: cannot import name 'dot' from 'keras.src.backend'
"""The private names that libraries for Keras 2.13 to 2.15 imported."""
import numpy as np
import tensorflow as tf
from keras.src.backend import dot
from keras.src import backend
from keras.src.engine import base_layer, base_layer_utils, keras_tensor
from keras.src.layers.convolutional.base_conv import Conv
from keras.src.layers.normalization.batch_normalization import BatchNormalizationBase
from keras.src.layers.pooling.base_pooling2d import Pooling2D
from keras.src.layers.preprocessing.image_preprocessing import Rescaling
from keras.src.layers.rnn import rnn_utils
from keras.src.metrics import base_metric
from keras.src.utils import layer_utils, losses_utils, tf_utils
from tensorflow.keras.__internal__.layers import BaseDenseAttention

layers, internal = tf.keras.layers, tf.keras.__internal__


def close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-4, atol=1e-6)


def raises(error, function, *args):
    try:
        function(*args)
    except error:
        return True
    return False


close(dot(tf.ones((1, 2)), tf.ones((2, 1))), [[2]])
assert backend.int_shape(tf.ones((1, 2))) == (1, 2) and not hasattr(backend, "no_such_function")
assert issubclass(layers.Conv1D, Conv) and issubclass(layers.BatchNormalization, BatchNormalizationBase)
assert isinstance(layers.MaxPooling2D(), Pooling2D) and Rescaling is layers.Rescaling
assert tf_utils.validate_axis([-1, 1], (None, 2, 3)) == [2, 1] and raises(ValueError, tf_utils.validate_axis, 2, (1, 1))
assert tf_utils.is_tensor_or_variable(tf.ones(1))
assert raises(ValueError, layer_utils.validate_string_arg, "c", ["a", "b"], "layer", "mode")
assert rnn_utils.generate_zero_filled_state(2, 3, "float32").shape == (2, 3)
assert base_metric.clone_metrics([tf.keras.metrics.Mean(name="m")])[0].name == "m"
assert losses_utils.get_mask(layers.Masking()(tf.constant([[[0.0], [1.0]]]))).numpy().tolist() == [[False, True]]

dense, sparse = tf.keras.Input((2,)), tf.keras.Input((2,), sparse=True)
assert isinstance(dense, internal.KerasTensor) and not isinstance(dense, internal.SparseKerasTensor)
assert isinstance(sparse, keras_tensor.SparseKerasTensor)
close(internal.losses.compute_weighted_loss(tf.constant([1.0, 3.0]), tf.constant([1.0, 2.0])), 3.5)
close(internal.losses.LossFunctionWrapper(tf.keras.losses.mae)(tf.ones((1, 2)), tf.zeros((1, 2))), 1)

legacy = internal.optimizers.convert_to_legacy_optimizer(tf.keras.optimizers.SGD(0.5, weight_decay=0.1))
weight = tf.Variable(1.0)
legacy.apply_gradients([(tf.constant(1.0), weight)])
close(weight, 0.5)


class Noise(internal.layers.BaseRandomLayer):
    def call(self, inputs, training=None):
        self.context = base_layer_utils.call_context().in_call, base_layer_utils.call_context().training
        return inputs + self._random_generator.random_uniform(tf.shape(inputs))


assert base_layer.BaseRandomLayer is internal.layers.BaseRandomLayer and not base_layer_utils.call_context().in_call
tf.random.set_seed(1)
drawn = []
for options in ({}, {"force_generator": True}, {"rng_type": "stateless"}):
    noise = Noise(seed=3, **options)
    drawn += [float(noise(tf.zeros(1), training=True)[0]) for _ in range(2)]
    drawn.append(float(tf.reduce_sum(noise._random_generator.dropout(tf.range(9.0), 0.5))))
    assert noise.context == (True, True)
close(drawn, [0.778786, 0.385387, 48, 0.132299, 0.989973, 64, 0.195913, 0.195913, 28])


class Nearest(BaseDenseAttention):
    def _calculate_scores(self, query, key):
        return -tf.abs(query - tf.transpose(key, [0, 2, 1]))


steps = tf.constant([[[0.0], [1.0]]])
close(Nearest.from_config(Nearest().get_config())([steps, steps]), [[[0.268941], [0.731059]]])
