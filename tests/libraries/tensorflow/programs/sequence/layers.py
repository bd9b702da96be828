# stack: today tf215 today-extras
# reference: tf115
# fails: has no attribute 'layers'
"""Every tf.layers function, with batch normalisation in each of its modes."""
import tensorflow as tf

L = tf.layers

from data.recorded import check, check_each, fed, noise, run
from tensorflow.python.layers import base, normalization
from tensorflow.python.layers.core import Dense


def penalty(weights):
    return 0.1 * tf.reduce_sum(tf.square(weights))


def batch(*shape):
    return fed(noise("x", *shape), 0)


@check
def dense():
    x = batch(2, 3, 4)
    first = L.dense(x, x.shape[-1], tf.nn.relu, kernel_regularizer=penalty, activity_regularizer=penalty)
    with tf.variable_scope("block", initializer=tf.constant_initializer(0.5), regularizer=penalty):
        second = L.dense(L.dense(first, 4, name="shared"), 4, name="shared", reuse=True)
        third = L.dense(second, 2, "tanh", use_bias=False, trainable=False)
    with tf.variable_scope("block", reuse=tf.AUTO_REUSE):
        fourth = L.dense(x, 4, name="shared", bias_initializer=tf.ones_initializer)
    return third, fourth, L.flatten(first), L.flatten(x, data_format="channels_first"), Dense(2).apply(x)


@check
def convolutions():
    line, image, volume = batch(2, 6, 2), batch(2, 5, 5, 2), batch(1, 3, 4, 4, 2)
    return [
        L.conv1d(line, 3, 2, padding="causal", dilation_rate=2),
        L.conv1d(line, line.shape[-1], 3, 2, "SAME"),
        L.conv2d(image, image.shape[-1], 3, 2, "same", bias_regularizer=penalty),
        L.conv2d(image, 3, [2, 1], dilation_rate=2, activation=tf.nn.elu),
        L.conv3d(volume, 2, 2),
        L.conv2d_transpose(image, image.shape[-1], 3, 2),
        L.conv2d_transpose(image, 3, 4, 2, "SAME"),
        L.conv3d_transpose(volume, 2, 2, 2),
        L.separable_conv1d(line, 3, 2, depth_multiplier=2),
        L.separable_conv2d(image, 3, 2, padding="same"),
        L.Conv2D(2, 1, name="named")(image),
    ]


@check
def pooling():
    line, image, volume = batch(2, 6, 2), batch(2, 5, 5, 2), batch(1, 3, 4, 4, 2)
    return [
        L.max_pooling1d(line, 2, 2),
        L.max_pooling1d(line, line.shape.as_list()[1], 1),
        L.average_pooling1d(line, 3, 2, "same"),
        L.max_pooling2d(image, 2, 2, "SAME"),
        L.average_pooling2d(image, [3, 2], 1),
        L.average_pooling2d(image, image.shape[1:3], 1),
        L.max_pooling3d(volume, 2, 2),
        L.average_pooling3d(volume, 2, 1),
    ]


@check
def dropout():
    x = batch(4, 6)
    return [
        L.dropout(x, 0.5),
        L.dropout(x, 0.3, seed=1, training=True),
        L.dropout(x, 0.5, [4, 1], 2, fed(True)),
        L.dropout(x, tf.constant(0.5), seed=3, training=fed(False)),
    ]


@check
def own_layer():
    class Scale(base.Layer):
        def build(self, shape):
            self.factor = self.add_variable("factor", [shape[-1].value], regularizer=penalty)
            self.built = True

        def call(self, x):
            return x * self.factor + tf.get_variable("shift", [x.shape[-1]])

    layer = Scale()
    return layer(layer(batch(2, 3))), Scale()(batch(2, 3))


def batch_norm(options):
    options = dict(options)
    x = tf.cast(batch(*options.pop("shape", (4, 3))), options.pop("dtype", "float32"))
    training = options.pop("training", True)
    return L.batch_normalization(x, momentum=0.8, training=training() if callable(training) else training, **options)


IMAGES = (4, 2, 3, 2)
check_each(
    batch_norm,
    train={},
    infer={"training": False},
    integer={"training": 1},
    fed_true={"training": lambda: fed(True)},
    fed_false={"training": lambda: fed(False)},
    variable={"training": lambda: tf.cast(tf.get_variable("mode", (), trainable=False), tf.bool)},
    frozen={"trainable": False},
    bare={"center": False, "scale": False, "epsilon": 0.1},
    double={"dtype": "float64"},
    regularized={"gamma_regularizer": penalty, "beta_regularizer": penalty, "name": "bn"},
    middle_axis={"shape": (4, 2, 3), "axis": 1},
    two_axes={"shape": (4, 2, 3), "axis": [1, 2]},
    fused={"shape": IMAGES},
    fused_infer={"shape": IMAGES, "training": False, "epsilon": 1e-8},
    fused_fed_true={"shape": IMAGES, "training": lambda: fed(True), "scale": False},
    fused_fed_false={"shape": IMAGES, "training": lambda: fed(False), "center": False},
    unfused={"shape": IMAGES, "fused": False},
    virtual={"shape": IMAGES, "virtual_batch_size": 2},
    virtual_infer={"shape": IMAGES, "virtual_batch_size": 2, "training": False},
    adjusted={"adjustment": lambda shape: (tf.fill(shape[-1:], 1.5), tf.fill(shape[-1:], 0.2))},
    renorm={"renorm": True, "renorm_momentum": 0.7},
    renorm_clipped={"renorm": True, "renorm_clipping": {"rmin": 0.9, "rmax": 1.1, "dmax": 0.1}, "shape": IMAGES},
    renorm_fed_false={"renorm": True, "training": lambda: fed(False)},
)


@check
def batch_norm_shared():
    x = batch(4, 3)
    with tf.variable_scope("net", partitioner=tf.fixed_size_partitioner(2)):
        layer = normalization.BatchNormalization(name="object")
        trained, served = layer.apply(x, training=True), layer(x)
    L.batch_normalization(x, name="bn")
    return trained, served, L.batch_normalization(x, training=True, name="bn", reuse=True), L.BatchNormalization()(x)


run("layers")
