# stack: today
# reference: none
# fails: has no attribute 'Session'
"""Skipping a patch switches off what it does and nothing else, and graph mode keeps its reason through install()."""
import compat_shims

compat_shims.install(skip=["tf.graph_mode"])

import pytest
import tensorflow as tf

from data import modern_helper


def eager_sessions():
    return tf.Session().run(tf.constant(2)) == 2


def dimensions():
    return tf.placeholder(tf.float32, [3]).shape[0].value == 3


def equality():
    modern_helper.seed()
    x = tf.placeholder(tf.float32, [None])
    return tf.Session().run(modern_helper.zeros_to_ones(x), {x: [0, 3]}).tolist() == [1, 3]


def instances():
    return isinstance(tf.Variable(1.0, use_resource=True), tf.Variable)


def regularizer():
    tf.get_variable("w", [1], regularizer=tf.nn.l2_loss)
    return isinstance(tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)[0], tf.Tensor)


def seeds():
    tf.set_random_seed(5)
    tf.constant(1), tf.constant(2)
    return tf.random_uniform([]).op.get_attr("seed2") == 5


def flags():
    return tf.flags.FLAGS._parse_flags([]) == []


def keras_cells():
    outputs, _ = tf.nn.dynamic_rnn(tf.keras.layers.SimpleRNNCell(2), tf.zeros([1, 3, 4]), dtype=tf.float32)
    return outputs.shape.as_list() == [1, 3, 2]


def reference_dtypes():
    return tf.keras.regularizers.l2(0.5)(tf.Variable(1.0)).dtype == tf.float32


def layers_loader():
    return callable(tf.compat.v1.layers.dense)


def normalization_loader():
    from tensorflow.python.layers import normalization

    return callable(normalization.batch_norm)


def works(probe):
    try:
        return probe()
    except (AttributeError, ImportError, RuntimeError, TypeError, ValueError):
        return False


assert tf.executing_eagerly() and works(eager_sessions)
compat_shims.install(skip=["tf.graph_mode", "tf.eager_sessions"])
assert not works(eager_sessions)

PROBES = {
    "tf.TensorShape.dimensions": dimensions,
    "tf.Tensor.equality": equality,
    "tf.Variable.instances": instances,
    "tf.get_variable.regularizer": regularizer,
    "tf.set_random_seed.operations": seeds,
    "tf.flags.FLAGS._parse_flags": flags,
    "tf.nn.dynamic_rnn.keras_cells": keras_cells,
    "tf.layers.reference_dtypes": reference_dtypes,
    "tf.compat.v1.layers.loader": layers_loader,
    "tf.python.layers.normalization.loader": normalization_loader,
}
for skipped in PROBES:
    compat_shims.install(skip=[skipped])
    failing = []
    for name, probe in PROBES.items():
        tf.reset_default_graph()
        failing += [] if works(probe) else [name]
    assert failing == [skipped], (skipped, failing)

with pytest.raises(RuntimeError, match="which needs graph mode"):
    modern_helper.read(tf.placeholder(tf.float32))
