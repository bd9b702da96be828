"""Names that NumPy dropped because the same thing has another."""

from compat_shims.shim import Alias

_BY_RELEASE = {
    "1.24": {"typeDict": "np.sctypeDict"},
    "2.0": {
        "Inf": "np.inf",
        "Infinity": "np.inf",
        "infty": "np.inf",
        "PINF": "np.inf",
        "NaN": "np.nan",
        "NAN": "np.nan",
        "bool8": "np.bool_",
        "int0": "np.intp",
        "uint0": "np.uintp",
        "float_": "np.float64",
        "longfloat": "np.longdouble",
        "singlecomplex": "np.complex64",
        "complex_": "np.complex128",
        "cfloat": "np.complex128",
        "clongfloat": "np.clongdouble",
        "longcomplex": "np.clongdouble",
        "string_": "np.bytes_",
        "bytes0": "np.bytes_",
        "unicode_": "np.str_",
        "str0": "np.str_",
        "object0": "np.object_",
        "void0": "np.void",
        "product": "np.prod",
        "cumproduct": "np.cumprod",
        "alltrue": "np.all",
        "sometrue": "np.any",
        "round_": "np.round",
        "mat": "np.asmatrix",
        "AxisError": "np.exceptions.AxisError",
        "ComplexWarning": "np.exceptions.ComplexWarning",
        "ModuleDeprecationWarning": "np.exceptions.ModuleDeprecationWarning",
        "RankWarning": "np.exceptions.RankWarning",
        "TooHardError": "np.exceptions.TooHardError",
        "VisibleDeprecationWarning": "np.exceptions.VisibleDeprecationWarning",
        "DataSource": "np.lib.npyio.DataSource",
        "add_docstring": "np.lib.add_docstring",
        "add_newdoc": "np.lib.add_newdoc",
        "tracemalloc_domain": "np.lib.tracemalloc_domain",
        "byte_bounds": "np.lib.array_utils.byte_bounds",
        "chararray": "np.char.chararray",
        "compare_chararrays": "np.char.compare_chararrays",
        "format_parser": "np.rec.format_parser",
        "safe_eval": "ast.literal_eval",
    },
    "2.4": {"trapz": "np.trapezoid"},
    "2.5": {"row_stack": "np.vstack"},
}
_LEAKED_MODULES = {"math": "2.0", "sys": "1.24", "warnings": "1.24"}

SHIMS = [
    *(
        Alias("np." + old, new, removed=release)
        for release, renames in _BY_RELEASE.items()
        for old, new in renames.items()
    ),
    *(
        Alias("np." + name, name, removed=release, fix=f"import {name} and use that")
        for name, release in _LEAKED_MODULES.items()
    ),
    Alias("np.loads", "pickle.loads", removed="1.22"),
]
