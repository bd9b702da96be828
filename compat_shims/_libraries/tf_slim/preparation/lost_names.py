"""The names that tf_slim looks for in TensorFlow's private modules."""

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops
from tensorflow.python.layers import normalization
from tensorflow.python.ops import array_ops, control_flow_ops, variable_scope

from compat_shims._libraries.tensorflow.layers.batch_norm import BatchNormalization


def prepare_tf_slim() -> None:
    for module, names in [
        (ops, ["IndexedSlices", "Tensor"]),
        (array_ops, ["stack", "unstack"]),
        (control_flow_ops, ["Assert", "case", "cond", "while_loop"]),
    ]:
        for name in names:
            vars(module).setdefault(name, getattr(tf, name))
    vars(variable_scope).setdefault("variable", tf.Variable)


def prepare_tf_slim_with_batch_norm() -> None:
    prepare_tf_slim()
    normalization.BatchNormalization = BatchNormalization
