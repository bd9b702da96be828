"""Giving old code the results that its JAX gave. Code that may be from either side of a change gets a warning."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from compat_shims.toolkit import Call, doubt


def _wants_old_result(call: Call) -> bool:
    """To be asked only of a call whose result the change can alter."""
    era, changed = call.era(), call.shim.changed or ""
    if era.precedes(changed):
        call.note(because=era.because())
    elif era.is_unsure_of(changed):
        doubt(era, call.shim.id, changed)
    return era.precedes(changed)


def take(call: Call) -> Any:
    arguments = call.args if call.instance is None else (call.instance, *call.args)
    given = dict(zip(("a", "indices", "axis", "out", "mode"), arguments), **call.kwargs)
    array: Any = given.get("a", given.get("arr"))
    indices: Any = given.get("indices")
    axis = given.get("axis")
    is_along = call.shim.id.endswith("along_axis")
    has_mode = given.get("mode") or given.get("out") or given.get("fill_value") is not None
    if has_mode or not hasattr(array, "shape") or not (hasattr(indices, "shape") or isinstance(indices, int)):
        return call.proceed()
    if not call.era().is_outdated() or (is_along and "axis" not in given) or not array.size:
        return call.proceed()
    size = array.size if axis is None else array.shape[axis] if -array.ndim <= axis < array.ndim else 0
    is_integral = jnp.issubdtype(jnp.result_type(indices), jnp.integer)
    if is_integral and not isinstance(indices, jax.core.Tracer):
        values = np.asarray(indices, np.int64)
        if ((-size <= values) & (values < size)).all():
            return call.proceed()
    if not size or not _wants_old_result(call):
        return call.proceed()
    # mode="clip" alone would take a negative index for the first element.
    indices = jnp.asarray(indices).astype(int) if is_along or is_integral else indices
    indices = jnp.where(indices < 0, indices + size, indices)
    return (jnp.take_along_axis if is_along else jnp.take)(array, indices, axis, mode="clip")


def sign(call: Call) -> Any:
    result = call.proceed()
    if not jnp.iscomplexobj(result) or not _wants_old_result(call):
        return result
    x = jnp.asarray(call.args[0])
    return jnp.sign(jnp.where(x.real == 0, x.imag, x.real)).astype(result.dtype)


def unique(call: Call) -> Any:
    result = call.proceed()
    given = dict(zip(("ar", "return_index", "return_inverse"), call.args), **call.kwargs)
    place = 2 if given.get("return_index") else 1
    if not given.get("return_inverse") or result[place].ndim == 1 or not _wants_old_result(call):
        return result
    return (*result[:place], result[place].ravel(), *result[place + 1 :])


def rounded(call: Call) -> Any:
    result = call.proceed()
    if jnp.issubdtype(result.dtype, jnp.inexact) or not _wants_old_result(call):
        return result
    return jnp.true_divide(result, 1)


def isscalar(call: Call) -> Any:
    result = call.proceed()
    element = call.args[0] if call.args else None
    is_new_answer = result and not np.isscalar(element) and not getattr(element, "weak_type", False)
    return False if is_new_answer and _wants_old_result(call) else result


def solve(call: Call) -> Any:
    given = dict(zip("ab", call.args), **call.kwargs)
    a, b = given.get("a"), given.get("b")
    if not 2 <= getattr(b, "ndim", 0) == getattr(a, "ndim", 0) - 1:
        return call.proceed()
    # Where b cannot be a matrix there is only the old meaning, whatever the era.
    if b.shape[-2] != a.shape[-1]:  # type: ignore[union-attr]
        call.note()
    elif not _wants_old_result(call):
        return call.proceed()
    call.args, call.kwargs = (a, b[..., None]), {}  # type: ignore[index]
    return call.proceed()[..., 0]
