"""`x[i]` was a gather, which gives no gradient if `i` is out of range. Now it is a slice, which gives one."""

import sys
from functools import partial
from typing import Any, Callable, Iterator, Optional, Tuple

from compat_shims._libraries.jax.shared.old_calls import wants_old_result
from compat_shims.shim import Adapt, Order
from compat_shims.toolkit import Call

_REASON = "An index out of range gave no gradient, and now gives one to the nearest element."
_SUBSCRIPT, _GET = "jax._src.core.Tracer.__getitem__", "jax._src.numpy.array_methods._IndexUpdateRef.get"
# An index changed in one release if it is an array with no axes, and in another if it is a plain integer.
_CHANGED = {"arrays": "0.4.9", "integers": "0.9.1"}


def _subscript(kind: str, call: Call) -> Any:
    array = call.instance
    return _as_gather(kind, call, array, call.args[0], array.__getitem__)


def _get(kind: str, call: Call) -> Any:
    if call.args or call.kwargs.get("mode"):
        return call.proceed()
    array = call.instance.array
    return _as_gather(kind, call, array, call.instance.index, lambda index: array.at[index].get(**call.kwargs))


def _as_gather(kind: str, call: Call, array: Any, index: Any, take: Callable[[Any], Any]) -> Any:
    import jax
    import jax.numpy as jnp

    if not isinstance(array, jax.core.Tracer) or not jnp.issubdtype(array.dtype, jnp.inexact):
        return call.proceed()
    parts = index if isinstance(index, tuple) else (index,)
    place = next(_places_in_doubt(kind, parts, array.shape), None)
    if place is None or _is_asked_by_jax() or not wants_old_result(call):
        return call.proceed()
    # An index with an axis is still gathered.
    gathered = take((*parts[:place], jnp.reshape(parts[place], 1), *parts[place + 1 :]))
    return gathered.reshape(call.proceed().shape)


def _places_in_doubt(kind: str, parts: Tuple[Any, ...], shape: Tuple[Any, ...]) -> Iterator[int]:
    """Those of the scalar indices that may be out of range, if the whole is one that JAX now takes by slicing."""
    import jax

    kinds = [_kind_of(part) for part in parts]
    on_axes = [place for place, each in enumerate(kinds) if each != "no axis"]
    if None in kinds or len(on_axes) > len(shape):
        return
    ellipsis = next((place for place, part in enumerate(parts) if part is Ellipsis), len(parts))
    for count, place in enumerate(on_axes):
        size = shape[count if place < ellipsis else count - len(on_axes)]
        if kinds[place] == kind and isinstance(size, int) and size:
            if isinstance(parts[place], jax.core.Tracer) or not -size <= int(parts[place]) < size:
                yield place


def _kind_of(part: Any) -> Optional[str]:
    import jax.numpy as jnp
    import numpy as np

    if part is None or part is Ellipsis:
        return "no axis"
    if isinstance(part, slice):
        return "slices"
    if isinstance(part, (int, np.integer)) and not isinstance(part, bool):
        return "integers"
    is_scalar = getattr(part, "shape", None) == () and jnp.issubdtype(part.dtype, np.integer)
    return "arrays" if is_scalar else None


def _is_asked_by_jax() -> bool:
    """Its own functions keep their indices in range."""
    frame: Any = sys._getframe()
    while frame.f_globals.get("__name__", "").startswith(("compat_shims.", "wrapt.")):
        frame = frame.f_back
    return bool(frame.f_globals.get("__name__", "").startswith("jax."))


def _entries(id: str, function: str, use: Callable[[str, Call], Any]) -> Iterator[Any]:
    # They are not marked as silent, since `check` would then report every method that is called `get`.
    for kind, changed in _CHANGED.items():
        yield Adapt(
            f"{id}.{kind}",
            partial(use, kind),
            wraps=function,
            changed=changed,
            for_old_code=True,
            reason=_REASON,
            fix="keep the index in range, or write x.at[i].get(mode='fill', fill_value=0)",
        )
    yield Order(function, *(f"{id}.{kind}" for kind in _CHANGED))


SHIMS = [*_entries("jax.Array.__getitem__", _SUBSCRIPT, _subscript), *_entries("jax.Array.at.get", _GET, _get)]
