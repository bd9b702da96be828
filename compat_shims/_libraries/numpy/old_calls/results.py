"""Functions that take the same arguments as before, and answer otherwise without a word."""

from typing import Any

import numpy as np

from compat_shims._libraries.numpy.shared.by_age import OldCall


def flat_inverse(call: OldCall) -> Any:
    found = call.proceed()
    position = 2 if call.get(1, "return_index") else 1
    if not call.get(2, "return_inverse") or found[position].ndim == 1:
        return found
    call.note()
    return (*found[:position], found[position].ravel(), *found[position + 1 :])


def stacked_vectors(call: OldCall) -> Any:
    b = call.get(1, "b")
    if not 1 < np.ndim(b) == np.ndim(call.get(0, "a")) - 1:
        return call.proceed()
    call.note()
    call.put(1, "b", np.asarray(b)[..., None])
    return call.proceed()[..., 0]


def small_cutoff(call: OldCall) -> Any:
    if len(call.args) > 2 or "rcond" in call.kwargs:
        return call.proceed()
    call.kwargs["rcond"] = -1
    result = call.proceed()
    rank, singular = result[2:]
    cutoff = np.finfo(float).eps * max(np.shape(call.get(0, "a"))) * singular.max(initial=0)
    if rank != (singular > cutoff).sum():
        call.note()
    return result


def real_if_possible(call: OldCall) -> Any:
    result, has_vectors = call.proceed(), call.function is np.linalg.eig
    values = result[0] if has_vectors else result
    if np.iscomplexobj(call.get(0, "a")) or values.imag.any():
        return result
    call.note()
    return type(result)(values.real, result[1].real) if has_vectors else values.real


def in_double_precision(call: OldCall) -> Any:
    signal = np.asarray(call.get(0, "a"))
    if signal.dtype.char in "efF":
        call.note()
        call.put(0, "a", signal.astype(np.promote_types(signal.dtype, float)))
    return call.proceed()


def rounded_as_floats(call: OldCall) -> Any:
    result = call.proceed()
    is_chosen = len(call.args) > 1 or "out" in call.kwargs or "dtype" in call.kwargs
    if is_chosen or not isinstance(result, (np.ndarray, np.generic)) or result.dtype.kind not in "biu":
        return result
    call.note()
    return result.astype(np.promote_types(result.dtype, np.float16))


def as_python_integer(call: OldCall) -> Any:
    result = call.proceed()
    if call.get(1, "axis") is not None or not isinstance(result, np.integer):
        return result
    call.note()
    return int(result)


def as_list(call: OldCall) -> Any:
    result = call.proceed()
    if not isinstance(result, tuple):
        return result
    call.note()
    return list(result)


def text_as_bytes(call: OldCall) -> Any:
    is_inferred = call.function is np.genfromtxt and call.get(1, "dtype", float) is None
    if "encoding" not in call.kwargs and (is_inferred or call.kwargs.get("converters")):
        call.note()
        call.kwargs["encoding"] = "bytes"
    return call.proceed()
