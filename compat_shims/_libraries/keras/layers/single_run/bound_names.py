"""The outer names of a Lambda's function keep the values that they had at its first call."""

import dis
from types import CodeType, FunctionType
from typing import Any, Dict, Iterator

import keras

from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims._libraries.keras.shared.user_functions import free_values, with_values
from compat_shims.toolkit import Change

_SUBJECT = "Which value a Lambda sees of a name that is assigned again after the layer is connected"


def hold(change: Change, layer: Any, made: CodeAge) -> None:
    if not isinstance(layer, keras.layers.Lambda) or not made.is_old:
        return
    firsts: Dict[FunctionType, Dict[str, Any]] = {}

    def call(original: Any, *args: Any, **kwargs: Any) -> Any:
        function = layer.function
        if not isinstance(function, FunctionType):
            return original(*args, **kwargs)
        now = _outer_values(function)
        first = firsts.setdefault(function, now)
        earlier = {name: value for name, value in first.items() if not _is_same(value, now.get(name, change))}
        if not earlier or not made.is_before("2.4", _SUBJECT):
            return original(*args, **kwargs)
        change.note(f"{layer.name} keeps its first value of {', '.join(sorted(earlier))}.", because=made.because())
        vars(layer)["function"] = with_values(function, earlier)
        try:
            return original(*args, **kwargs)
        finally:
            vars(layer)["function"] = function

    around(layer, "call", call)


def _is_same(first: Any, now: Any) -> bool:
    return first is now or (type(first) is type(now) and isinstance(first, (int, float, str)) and first == now)


def _outer_values(function: FunctionType) -> Dict[str, Any]:
    """Without the names that the function assigns itself, which are its state."""
    steps = list(_instructions(function.__code__))
    read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    assigned = {step.argval for step in steps if step.opname in ("STORE_GLOBAL", "STORE_DEREF")}
    if any(step.opname == "STORE_GLOBAL" for step in steps):
        # It would assign to a copy of its module.
        read = set()
    values = {name: function.__globals__[name] for name in read & function.__globals__.keys()}
    return {name: value for name, value in {**values, **free_values(function)}.items() if name not in assigned}


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)
