"""An inner name for TensorFlow 1's Variable, with which tf_slim makes local and global variables."""

from compat_shims.shim import Alias

SHIMS = [Alias("tf.python.ops.variable_scope.variable", "tf.compat.v1.Variable", removed="2.13", dates_code=False)]
