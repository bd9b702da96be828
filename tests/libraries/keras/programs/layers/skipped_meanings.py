# stack: today
# reference: none
# fails: No module named 'keras.layers.core'
"""Each ID that the log gives for an old layer's meaning switches that meaning off when it is skipped."""
import numpy as np
from keras.layers.core import Dense
from keras import layers, regularizers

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


for skipped, measure, old, new in [
    ("keras.layers.UpSampling2D.call", upsampled, 2, 1),
    ("keras.layers.Layer.activity_regularizer", penalty, 4, 1),
    ("keras.layers.BatchNormalization.call", moving_mean, 2, 1),
    ("keras.layers.Layer.compute_mask", merged, 0, 2),
]:
    for skip, expected in (([], old), ([skipped], new)):
        compat_shims.install(skip=skip)
        np.testing.assert_allclose(measure(), expected, rtol=1e-5, err_msg=str(skip))
