"""Functions and constants that NumPy dropped because a short expression says the same."""

from typing import Any

from compat_shims.shim import Fallback


def asscalar(a: Any) -> Any:
    return a.item()


def alen(a: Any) -> int:
    import numpy as np

    return len(np.atleast_1d(a)) if np.isscalar(a) or getattr(a, "ndim", None) == 0 else len(a)


def asfarray(a: Any, dtype: Any = "float64") -> Any:
    import numpy as np

    return np.asarray(a, dtype if np.issubdtype(dtype, np.inexact) else np.float64)


def msort(a: Any) -> Any:
    import numpy as np

    return np.sort(a, axis=0)


def fastCopyAndTranspose(a: Any) -> Any:
    import numpy as np

    return np.asarray(a).T.copy()


def in1d(ar1: Any, ar2: Any, assume_unique: bool = False, invert: bool = False, **options: Any) -> Any:
    import numpy as np

    return np.isin(ar1, ar2, assume_unique, invert, **options).ravel()


SHIMS = [
    Fallback("np.rank", "np.ndim", removed="1.18", fix="write np.ndim(a)"),
    Fallback("np.asscalar", asscalar, removed="1.23", fix="write a.item()"),
    Fallback("np.alen", alen, removed="1.23", fix="write len(a)"),
    Fallback("np.NINF", float("-inf"), removed="2.0", fix="write -np.inf"),
    Fallback("np.NZERO", -0.0, removed="2.0", fix="write -0.0"),
    Fallback("np.PZERO", 0.0, removed="2.0", fix="write 0.0"),
    Fallback("np.asfarray", asfarray, removed="2.0", fix="write np.asarray(a, dtype=float)"),
    Fallback("np.msort", msort, removed="2.0", fix="write np.sort(a, axis=0)"),
    Fallback("np.fastCopyAndTranspose", fastCopyAndTranspose, removed="2.0", fix="write a.T.copy()"),
    Fallback("np.in1d", in1d, removed="2.4", fix="write np.isin(a, b).ravel()"),
]
