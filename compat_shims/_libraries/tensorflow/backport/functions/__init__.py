"""Functions that came after TensorFlow 1.13, and that older operations can express, and tf.function's keywords."""

from compat_shims._libraries.tensorflow.backport import renamed_in, same_as, written

_OPERATIONS = """compat.v2.where compat.v1.where_v2 repeat nn.gelu nn.max_pool2d linalg.normalize math.multiply_no_nan
math.reciprocal_no_nan math.reduce_euclidean_norm math.xlog1py""".split()
_UNCHANGED_IN_EFFECT = """gather_nd nn.sigmoid_cross_entropy_with_logits nn.sparse_softmax_cross_entropy_with_logits
cond while_loop name_scope""".split()
_SYSTEM = f"{__name__}.files_and_devices"
_V1_ORDER = "This is TensorFlow 1's function, so pass anything beyond the required arguments by keyword."

SHIMS = [
    *(written(name, f"{__name__}.newer_operations") for name in _OPERATIONS),
    *(same_as("compat.v2." + name, "tf." + name, differs=_V1_ORDER) for name in _UNCHANGED_IN_EFFECT),
    written("io.gfile.join", _SYSTEM),
    written("debugging.disable_traceback_filtering", _SYSTEM),
    written("debugging.is_traceback_filtering_enabled", _SYSTEM),
    written(
        "config.list_physical_devices",
        _SYSTEM,
        only_on="<1.14",
        differs="Listing the devices initialises them, so their memory settings can no longer change.",
    ),
    same_as("math.erfinv", "tf.python.ops.distributions.special_math.erfinv", differs="It is a rational fit."),
    same_as("nest.is_nested", "tf.python.util.nest.is_sequence"),
    same_as("numpy_function", "tf.py_func"),
    same_as("optimizers", "tf.compat.v2.keras.optimizers"),
    renamed_in("2.5", "tf.function", {"jit_compile": "experimental_compile"}, since="2.1"),
    renamed_in("2.9", "tf.function", {"reduce_retracing": "experimental_relax_shapes"}, since="1.14"),
]
