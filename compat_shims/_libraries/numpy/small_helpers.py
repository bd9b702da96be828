"""Helpers that NumPy dropped because a short expression does the same."""

from compat_shims.shim import Explain, Fallback

# Name, the release that removed it, and what to write instead.
_HELPERS = [
    ("rank", "1.18", "np.ndim(a)"),
    ("ndfromtxt", "1.22", "np.genfromtxt(file)"),
    ("mafromtxt", "1.22", "np.genfromtxt(file, usemask=True)"),
    ("asscalar", "1.23", "a.item()"),
    ("alen", "1.23", "len(a)"),
    ("NINF", "2.0", "-np.inf"),
    ("NZERO", "2.0", "-0.0"),
    ("PZERO", "2.0", "0.0"),
    ("asfarray", "2.0", "np.asarray(a, dtype=float)"),
    ("cast", "2.0", "np.asarray(a).astype(dtype)"),
    ("nbytes", "2.0", "np.dtype(dtype).itemsize"),
    ("msort", "2.0", "np.sort(a, axis=0)"),
    ("fastCopyAndTranspose", "2.0", "a.T.copy()"),
    ("find_common_type", "2.0", "np.result_type(...)"),
    ("issubclass_", "2.0", "issubclass(a, b)"),
    ("issubsctype", "2.0", "np.issubdtype(a, b)"),
    ("issctype", "2.0", "issubclass(a, np.generic)"),
    ("obj2sctype", "2.0", "np.dtype(a).type"),
    ("sctype2char", "2.0", "np.dtype(a).char"),
    ("maximum_sctype", "2.0", "the type that you mean, such as np.longdouble"),
    ("sctypes", "2.0", "a list of the types that you mean"),
    ("recfromtxt", "2.0", "np.genfromtxt(file, dtype=None)"),
    ("recfromcsv", "2.0", 'np.genfromtxt(file, dtype=None, delimiter=",", names=True)'),
    ("in1d", "2.4", "np.isin(a, b).ravel()"),
]
_FINANCIAL = ("fv", "ipmt", "irr", "mirr", "nper", "npv", "pmt", "ppmt", "pv", "rate")

SHIMS = [
    *(
        Fallback("np." + name, ".removed_names.numpy_helpers:" + name, removed=release, fix="write " + instead)
        for name, release, instead in _HELPERS
    ),
    *(
        Fallback(
            "np." + name,
            ".removed_names.numpy_financial:" + name,
            removed="1.20",
            reason="The financial functions moved to the numpy-financial package.",
            fix="pip install numpy-financial, and write numpy_financial." + name,
        )
        for name in _FINANCIAL
    ),
    Explain("np.MachAr", removed="1.24", reason="It probed floating-point limits at run time.", fix="use np.finfo"),
]
