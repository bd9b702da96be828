"""NumPy 2.0 dropped its tables of scalar types, and the functions that looked things up in them."""

from compat_shims.shim import Copyable, Explain, Fallback

_INSTEAD = {
    "cast": "np.asarray(a).astype(dtype)",
    "nbytes": "np.dtype(dtype).itemsize",
    "find_common_type": "np.result_type(...)",
    "issubclass_": "issubclass(a, b)",
    "issubsctype": "np.issubdtype(a, b)",
    "issctype": "issubclass(a, np.generic)",
    "obj2sctype": "np.dtype(a).type",
    "sctype2char": "np.dtype(a).char",
    "maximum_sctype": "the type that you mean, such as np.longdouble",
    "sctypes": "a list of the types that you mean",
}

SHIMS = [
    *(
        Fallback("np." + name, f"{__name__}.type_tables:{name}", removed="2.0", fix="write " + instead)
        for name, instead in _INSTEAD.items()
    ),
    Explain("np.MachAr", removed="1.24", reason="It probed floating-point limits at run time.", fix="use np.finfo"),
    Copyable(__name__),
]
