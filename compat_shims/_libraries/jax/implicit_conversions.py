"""Values that JAX once converted by itself: lists, None, masks of numbers, and arrays of one element."""

from typing import Any, List

from compat_shims._libraries.jax.shared.old_calls import by_keyword, now_rejected, was_allowed
from compat_shims.toolkit import Call

# The release from which each function wants arrays where it took lists.
_NO_LISTS = {
    "0.2.10": "pad ravel repeat reshape",
    "0.2.24": "take take_along_axis",
    "0.3.2": "broadcast_to broadcast_arrays",
    "0.3.24": "gradient linalg.norm linalg.inv linalg.det",
    "0.4.27": "inner outer kron",
    "0.10.0": "hstack vstack dstack column_stack atleast_1d atleast_2d atleast_3d",
}
# These have a second Adapt in another topic, which also gives the order of the two.
_ALSO_ADAPTED = ("reshape", "take", "take_along_axis")
_TAKE_SEQUENCES = ("hstack", "vstack", "dstack", "column_stack")
_TAKE_TWO = ("take", "take_along_axis", "inner", "outer", "kron")
_TAKE_MANY = ("atleast_1d", "atleast_2d", "atleast_3d", "broadcast_arrays")
_MASKED = "sum prod mean var std max min all any nansum nanmean"


def _as_array(value: Any) -> Any:
    import jax.numpy as jnp

    return jnp.asarray(value) if isinstance(value, (list, tuple, range)) else value


def _lists(call: Call) -> Any:
    try:
        return call.proceed()
    except TypeError as error:
        if "requires ndarray or scalar" not in str(error) or not call.args or not was_allowed(call):
            raise
    call.note("Converting lists to arrays.")
    name = call.shim.wraps.rpartition(".")[2]
    if name in _TAKE_SEQUENCES:
        call.args = ([_as_array(each) for each in call.args[0]], *call.args[1:])
    else:
        count = len(call.args) if name in _TAKE_MANY else 2 if name in _TAKE_TWO else 1
        call.args = (*map(_as_array, call.args[:count]), *call.args[count:])
    return call.proceed()


def _mask(call: Call) -> Any:
    where = call.kwargs.get("where")
    if where is not None and getattr(where, "dtype", bool) != bool and was_allowed(call):  # noqa: E721
        call.note("Converting where= to booleans.")
        call.kwargs["where"] = where.astype(bool)
    return call.proceed()


def _array(call: Call) -> Any:
    by_keyword(call, 2, ["copy", "order", "ndmin"])
    try:
        return call.proceed()
    except ValueError as error:
        if not call.args or "None is not a valid value" not in str(error) or not call.era().is_outdated():
            raise
    from jax.tree_util import tree_map

    call.note("Reading None as NaN.")
    values = tree_map(lambda x: float("nan") if x is None else x, call.args[0], is_leaf=lambda x: x is None)
    call.args = (values, *call.args[1:])
    return call.proceed()


def _scalar(call: Call) -> Any:
    array = call.instance
    if array is None or not array.ndim or array.size != 1 or not was_allowed(call):
        return call.proceed()
    call.note("Converting an array of one element.")
    return getattr(array.reshape(()), call.shim.wraps.rpartition(".")[2])()


def _taking_lists(name: str, changed: str) -> List[Any]:
    function = "jax.numpy." + name
    id = function + ".lists" if name in _ALSO_ADAPTED else function
    return now_rejected(id, _lists, changed, "convert lists with jnp.array", wraps=function)


SHIMS = [
    *(
        entry
        for changed, names in _NO_LISTS.items()
        for name in names.split()
        for entry in _taking_lists(name, changed)
    ),
    *(
        entry
        for name in _MASKED.split()
        for entry in now_rejected("jax.numpy." + name, _mask, "0.8.0", "pass a boolean array as where=")
    ),
    *now_rejected("jax.numpy.array", _array, "0.6.0", "write jnp.nan for None, and copy= by keyword"),
    *(
        entry
        for method in ("__float__", "__int__", "__complex__")
        for entry in now_rejected(
            "jax._src.array.ArrayImpl." + method,
            _scalar,
            "0.4.25",
            "write x.item()",
            symptom="Only scalar arrays can be converted to Python scalars",
        )
    ),
]
