"""Updates by index, which became `x.at[...]`, and indices out of range, which were clamped."""

from typing import Any, Callable

from compat_shims._libraries.jax.shared.history import alias, fallback
from compat_shims._libraries.jax.shared.old_calls import other_result, wants_old_result, was_allowed
from compat_shims.shim import Order
from compat_shims.toolkit import Call

_UPDATES = {"update": "set", "add": "add", "mul": "multiply", "min": "min", "max": "max"}
_FUNCTIONS = ("jax.numpy.take", "jax.numpy.take_along_axis")
_METHODS = ("jax._src.array.ArrayImpl.take", "jax._src.core.Tracer.take")
_CLAMPED = ("0.3.8", "An index out of range was clamped, and now gives NaN or the lowest integer.", "pass mode='clip'")
_UPDATER = "jax._src.numpy.array_methods._IndexUpdateRef."
_DROPPED = (
    "0.3.8",
    "An update out of range got the gradient of the nearest element, and now gets none.",
    "pass mode='promise_in_bounds'",
)


def _indexed(method: str) -> Callable[..., Any]:
    def update(x: Any, idx: Any, y: Any, indices_are_sorted: bool = False, unique_indices: bool = False) -> Any:
        import jax.numpy as jnp

        operation = getattr(jnp.asarray(x).at[idx], method)
        return operation(y, indices_are_sorted=indices_are_sorted, unique_indices=unique_indices)

    return update


def _take(call: Call) -> Any:
    import jax
    import jax.numpy as jnp
    import numpy as np

    arguments = call.args if call.instance is None else (call.instance, *call.args)
    given = dict(zip(("a", "indices", "axis", "out", "mode"), arguments), **call.kwargs)
    array: Any = given.get("a", given.get("arr"))
    indices: Any = given.get("indices")
    axis = given.get("axis")
    is_along = call.shim.wraps.endswith("along_axis")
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
    if not size or not wants_old_result(call):
        return call.proceed()
    # mode="clip" alone would take a negative index for the first element.
    indices = jnp.asarray(indices).astype(int) if is_along or is_integral else indices
    indices = jnp.where(indices < 0, indices + size, indices)
    return (jnp.take_along_axis if is_along else jnp.take)(array, indices, axis, mode="clip")


def _update(call: Call) -> Any:
    import jax
    import jax.numpy as jnp

    values = call.args[0] if call.args else call.kwargs.get("values")
    may_have_gradient = isinstance(values, jax.core.Tracer) and jnp.issubdtype(values.dtype, jnp.inexact)
    if may_have_gradient and not call.kwargs.get("mode") and was_allowed(call):
        if _may_be_out_of_range(call.instance.index, call.instance.array.shape) and wants_old_result(call):
            call.kwargs["mode"] = "promise_in_bounds"
    return call.proceed()


def _may_be_out_of_range(index: Any, shape: Any) -> bool:
    import numpy as np

    try:
        np.broadcast_to(False, shape)[index]
    except (IndexError, TypeError):
        # NumPy also refuses an index that is traced.
        return True
    return False


SHIMS = [
    alias("jax.ops.index", "jax.numpy.s_"),
    *(
        fallback("jax.ops.index_" + name, _indexed(method), fix=f"write x.at[idx].{method}(y)")
        for name, method in _UPDATES.items()
    ),
    *(other_result(name, _take, *_CLAMPED) for name in (*_FUNCTIONS, *_METHODS)),
    *(
        other_result("jax.Array.at." + method, _update, *_DROPPED, wraps=_UPDATER + method)
        for method in (*_UPDATES.values(), "mul")
    ),
    # The indices have to be an array before they can be clamped.
    *(Order(name, name + ".lists", name) for name in _FUNCTIONS),
]
