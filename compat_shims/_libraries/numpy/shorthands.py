"""Functions and constants that NumPy dropped because a short expression says the same."""

from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims.shim import Copyable, Fallback, Rewrite

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject


def asscalar(a: Any) -> Any:
    return a.item()


def _asscalar_as_item(subject: "Subject", draft: "Draft") -> "Iterator[List[Edit]]":
    import ast

    from compat_shims.toolkit import is_spelled_out

    for call in subject.shimmed_calls("numpy.asscalar"):
        if len(call.args) == 1 and is_spelled_out(call):
            with draft.attempt():
                bracketed = draft.code[draft.span(call.func)[1] : draft.span(call)[1]].strip()
                is_simple = isinstance(call.args[0], (ast.Name, ast.Attribute, ast.Call, ast.Subscript))
                array = bracketed[1:-1] if is_simple and bracketed[1:-1] == draft.text(call.args[0]) else bracketed
                if not bracketed[:-1].rstrip().endswith(","):
                    yield [draft.replacing(call, array + ".item()")]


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
    Rewrite("numpy", _asscalar_as_item),
    Fallback("np.alen", alen, removed="1.23", fix="write len(a)"),
    Fallback("np.NINF", float("-inf"), removed="2.0", fix="write -np.inf"),
    Fallback("np.NZERO", -0.0, removed="2.0", fix="write -0.0"),
    Fallback("np.PZERO", 0.0, removed="2.0", fix="write 0.0"),
    Fallback("np.asfarray", asfarray, removed="2.0", fix="write np.asarray(a, dtype=float)"),
    Fallback("np.msort", msort, removed="2.0", fix="write np.sort(a, axis=0)"),
    Fallback("np.fastCopyAndTranspose", fastCopyAndTranspose, removed="2.0", fix="write a.T.copy()"),
    Fallback("np.in1d", in1d, removed="2.4", fix="write np.isin(a, b).ravel()"),
    Copyable(__name__),
]
