"""Functions that came after TensorFlow 1.13, and that older operations can express."""

from compat_shims._libraries.tensorflow.backport._rows import same_as, written

_OPERATIONS = """compat.v2.where compat.v1.where_v2 repeat nn.gelu nn.max_pool2d linalg.normalize math.multiply_no_nan
math.reciprocal_no_nan math.reduce_euclidean_norm math.xlog1py""".split()
_UNCHANGED_IN_EFFECT = """gather_nd nn.sigmoid_cross_entropy_with_logits nn.sparse_softmax_cross_entropy_with_logits
cond while_loop name_scope""".split()
_V1_ORDER = "This is TensorFlow 1's function, so pass anything beyond the required arguments by keyword."

SHIMS = [
    *(written(name, "operations") for name in _OPERATIONS),
    *(same_as("compat.v2." + name, "tf." + name, differs=_V1_ORDER) for name in _UNCHANGED_IN_EFFECT),
    written("io.gfile.join", "files"),
    written("debugging.disable_traceback_filtering", "settings"),
    written("debugging.is_traceback_filtering_enabled", "settings"),
    written(
        "config.list_physical_devices",
        "settings",
        only_on="<1.14",
        differs="Listing the devices initialises them, so their memory settings can no longer change.",
    ),
    same_as("math.erfinv", "tf.python.ops.distributions.special_math.erfinv", differs="It is a rational fit."),
    same_as("nest.is_nested", "tf.python.util.nest.is_sequence"),
    same_as("numpy_function", "tf.py_func"),
    same_as("optimizers", "tf.compat.v2.keras.optimizers"),
]
