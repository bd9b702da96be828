"""A weight was a tf.Variable, and is now a wrapper around one."""

from compat_shims.shim import Fallback

_PASSED_ON = """read_value get_shape device sparse_read gather_nd scatter_add scatter_sub scatter_update scatter_nd_add
    scatter_nd_sub scatter_nd_update""".split()

SHIMS = [
    Fallback("keras.Variable." + name, ".keras_layers.variables:" + name, removed="3.0", fix=fix, dates_code=False)
    for names, fix in [
        (_PASSED_ON, "use weight.value, which is the tf.Variable"),
        (("ref", "experimental_ref"), "use id(weight) as the key"),
    ]
    for name in names
]
