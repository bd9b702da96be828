"""Arguments that NumPy's functions no longer take."""

import sys
from typing import Any, Dict, Optional, Tuple

import numpy as np

from compat_shims._libraries.numpy.shared.by_age import OldCall
from compat_shims.toolkit import is_running

# For each function, its old keywords with their successors and the releases that dropped them.
_KEYWORDS: Dict[str, Dict[str, Tuple[Optional[str], str]]] = {
    "reshape": {"newshape": ("shape", "2.4")},
    "unravel_index": {"dims": ("shape", "1.21")},
    "corrcoef": {"bias": (None, "2.4"), "ddof": (None, "2.4")},
    "save": {"fix_imports": (None, "2.4")},
    **{name: {"normed": ("density", "1.24")} for name in ("histogram", "histogram2d", "histogramdd")},
    **{
        name: {"interpolation": ("method", "2.4")}
        for name in ("percentile", "quantile", "nanpercentile", "nanquantile")
    },
}


def old_keywords(call: OldCall) -> Any:
    for old, (new, removed) in _KEYWORDS[call.function.__name__].items():
        if old in call.kwargs and is_running("numpy", ">=" + removed):
            call.note()
            value = call.kwargs.pop(old)
            if new and call.kwargs.get(new) is None:
                call.kwargs[new] = value
    return call.proceed()


def whole_count(call: OldCall) -> Any:
    count = call.get(2, "num")
    if isinstance(count, (float, np.floating)):
        call.note()
        call.put(2, "num", int(count))
    return call.proceed()


def whole_bins(call: OldCall) -> Any:
    values = call.get(0, "x")
    if isinstance(values, (list, tuple)) and any(isinstance(each, (float, np.floating)) for each in values):
        call.note()
        call.put(0, "x", np.array(values, np.intp))
    return call.proceed()


def whole_indices(call: OldCall) -> Any:
    indices = call.get(1, "obj")
    if isinstance(indices, (list, np.ndarray, float)) and np.asarray(indices).dtype.kind == "f":
        if not isinstance(indices, list) or indices:
            call.note()
            call.put(1, "obj", np.asarray(indices).astype(np.intp))
    return call.proceed()


def no_threshold(call: OldCall) -> Any:
    if str(call.get(1, "threshold")) == "nan":
        call.note()
        call.put(1, "threshold", sys.maxsize)
    return call.proceed()


def scalar_as_vector(call: OldCall) -> Any:
    if len(call.args) == 1 and (np.isscalar(call.args[0]) or getattr(call.args[0], "shape", None) == ()):
        call.note()
        call.args = (np.atleast_1d(call.args[0]),)
    return call.proceed()


def planar_vectors(call: OldCall) -> Any:
    common_axis = call.get(5, "axis")
    sizes = []
    for position, name in enumerate("ab"):
        vectors = np.asarray(call.get(position, name))
        axis = call.get(position + 2, "axis" + name, -1) if common_axis is None else common_axis
        sizes.append(vectors.shape[axis] if vectors.ndim else 0)
        if sizes[-1] == 2:
            call.note()
            call.put(position, name, np.insert(vectors, 2, 0, axis))
    product = call.proceed()
    axis = call.get(4, "axisc", -1) if common_axis is None else common_axis
    return np.asarray(product.take(2, axis)) if sizes == [2, 2] else product
