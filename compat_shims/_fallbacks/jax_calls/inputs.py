"""Values that JAX once converted or let pass. Each is dealt with only after the real call has refused it."""

from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from compat_shims.toolkit import Call

_TAKE_SEQUENCES = ("hstack", "vstack", "dstack", "column_stack")
_TAKE_TWO = ("take", "take_along_axis", "inner", "outer", "kron")
_TAKE_MANY = ("atleast_1d", "atleast_2d", "atleast_3d", "broadcast_arrays")


def _was_allowed(call: Call) -> bool:
    """Newer code may count on the error."""
    era, changed = call.era(), call.shim.changed or ""
    return era.precedes(changed) or era.is_unsure_of(changed)


def _as_array(value: Any) -> Any:
    return jnp.asarray(value) if isinstance(value, (list, tuple, range)) else value


def lists(call: Call) -> Any:
    try:
        return call.proceed()
    except TypeError as error:
        if "requires ndarray or scalar" not in str(error) or not call.args or not _was_allowed(call):
            raise
    call.note("Converting lists to arrays.")
    name = call.shim.id.rpartition(".")[2]
    if name in _TAKE_SEQUENCES:
        call.args = ([_as_array(each) for each in call.args[0]], *call.args[1:])
    else:
        count = len(call.args) if name in _TAKE_MANY else 2 if name in _TAKE_TWO else 1
        call.args = (*map(_as_array, call.args[:count]), *call.args[count:])
    return call.proceed()


def mask(call: Call) -> Any:
    where = call.kwargs.get("where")
    if where is not None and getattr(where, "dtype", np.bool_) != np.bool_ and _was_allowed(call):
        call.note("Converting where= to booleans.")
        call.kwargs["where"] = where.astype(bool)
    return call.proceed()


def cross(call: Call) -> Any:
    try:
        return call.proceed()
    except ValueError:
        if len(call.args) != 2 or call.kwargs or not _was_allowed(call):
            raise
        sizes = {np.shape(vector)[-1] for vector in call.args}
        if sizes not in ({2}, {2, 3}):
            raise
    call.note("Taking plane vectors to have a zero third component.")
    vectors = map(jnp.asarray, call.args)
    call.args = tuple(jnp.pad(each, [(0, 0)] * (each.ndim - 1) + [(0, 3 - each.shape[-1])]) for each in vectors)
    return call.proceed()[..., 2] if sizes == {2} else call.proceed()


def tree_map(call: Call) -> Any:
    if len(call.args) < 3:
        return call.proceed()
    function, tree, *others = call.args
    is_leaf = call.kwargs.get("is_leaf") or (lambda node: False)
    try:
        return call.proceed()
    except ValueError:
        # If the structures fit, the error is the mapped function's own, and that must not run again.
        if _fits(jax.tree_util.tree_structure(tree, is_leaf), others) or not _was_allowed(call):
            raise
        call.kwargs["is_leaf"] = lambda node: node is None or is_leaf(node)
        if not _fits(jax.tree_util.tree_structure(tree, call.kwargs["is_leaf"]), others):
            raise
    call.note("None in the first tree stands for any subtree of the others, as it used to.")
    call.args = (
        lambda leaf, *rest: function(leaf, *rest) if leaf is not None or is_leaf(leaf) else None,
        tree,
        *others,
    )
    return call.proceed()


def _fits(structure: Any, trees: Any) -> bool:
    try:
        for tree in trees:
            structure.flatten_up_to(tree)
    except ValueError:
        return False
    return True


def scalar(call: Call) -> Any:
    array = call.instance
    if array is None or not array.ndim or array.size != 1 or not _was_allowed(call):
        return call.proceed()
    call.note("Converting an array of one element.")
    return getattr(array.reshape(()), call.shim.id.rpartition(".")[2])()
