"""Functions that gave several arrays in a list, and now give a tuple."""

import ast
from functools import partial
from typing import Any, Iterator, Tuple

from compat_shims.shim import Adapt, Clue, Order
from compat_shims.toolkit import Call, Source

_CHANGED = {
    "meshgrid": "0.11.1",
    "broadcast_arrays": "0.11.1",
    **dict.fromkeys(("atleast_1d", "atleast_2d", "atleast_3d"), "0.12.0"),
}


def _as_list(call: Call) -> Any:
    result = call.proceed()
    if not isinstance(result, tuple) or not call.era().precedes(call.shim.changed or ""):
        return result
    call.note(because=call.era().because())
    return list(result)


def _items_assigned(function: str, source: Source) -> Iterator[Tuple[int, str]]:
    calls = [use.call for use in source.uses if use.name == function and use.call]
    for assignment in source.nodes(ast.Assign) if calls else ():
        name = getattr(assignment.targets[0], "id", None) if assignment.value in calls else None
        # Another binding of the name may make a list of it.
        if sum(each.id == name and isinstance(each.ctx, ast.Store) for each in source.nodes(ast.Name)) == 1:
            for item in source.nodes(ast.Subscript):
                if isinstance(item.ctx, ast.Store) and getattr(item.value, "id", None) == name:
                    yield item.lineno, f"assigns to an item of what {function} gave"


SHIMS = [
    *(
        Adapt(
            f"jax.numpy.{name}.result",
            _as_list,
            wraps="jax.numpy." + name,
            changed=changed,
            reason="Its arrays came in a list, and now come in a tuple.",
            fix="call list() on the result",
            for_old_code=True,
        )
        for name, changed in _CHANGED.items()
    ),
    *(
        Order("jax.numpy." + name, f"jax.numpy.{name}.result", "jax.numpy." + name)
        for name in _CHANGED
        if name != "meshgrid"
    ),
    Clue("jax", before=_CHANGED["meshgrid"], find=partial(_items_assigned, "jax.numpy.meshgrid")),
]
