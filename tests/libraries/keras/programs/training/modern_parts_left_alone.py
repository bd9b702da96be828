# stack: today
# reference: today
# fails: never
import keras
import numpy as np
from keras import layers, ops

assert np.isclose(float(keras.optimizers.Lion().learning_rate), 1e-3)
assert keras.metrics.KLDivergence().name == "kl_divergence"
assert "int" in keras.metrics.MeanIoU(2).dtype
assert keras.metrics.binary_accuracy(ops.ones((3, 2)), ops.ones((3, 2))).shape == (3, 2)
assert np.allclose(keras.losses.hinge(ops.zeros((1, 1)), ops.ones((1, 1))), 2)
assert np.std(keras.initializers.HeNormal(0)((8000,))) < 0.02

assert layers.Embedding(5, 2, "uniform", None, None, True).mask_zero
assert layers.RandomCrop(2, 2)(ops.ones((1, 4, 4, 1)), training=False).shape == (1, 4, 4, 1)
assert not np.any(layers.Softmax()(ops.ones((1, 2)), mask=ops.zeros((1, 2), "bool")))
assert layers.EinsumDense("ab,bc->ac", 2, activity_regularizer="l2").activity_regularizer is not None

attention = layers.MultiHeadAttention(2, 16)
attention.build((None, 4, 32), (None, 4, 32))
assert np.std(attention.get_weights()[0]) > 0.15

# Weights of one axis line up with the last.
errors = ops.convert_to_tensor([[[1.0], [0.0]], [[1.0], [0.0]]])
assert np.isclose(keras.losses.MeanAbsoluteError()(0 * errors, errors, ops.convert_to_tensor([1.0, 0.0])), 0.5)


class Leftover(keras.optimizers.SGD):
    def _decayed_lr(self, dtype):
        return 0.0


# A hook of Keras 2 that a current class has kept is not called, and Keras's own weight decay applies.
weight = keras.Variable(1.0)
Leftover(0.5, weight_decay=1.0).apply([ops.ones(())], [weight])
assert weight.numpy() == 0 and type(weight.dtype) is str
