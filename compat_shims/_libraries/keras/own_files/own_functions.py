"""A Lambda layer that this process described gets its function back, so that no saved code has to be run.

The description holds a key that only this process can have made. Any other description is left to safe mode.
"""

import uuid
from types import FunctionType
from typing import Any, Dict, Tuple

from compat_shims._libraries.keras.shared import age, internals
from compat_shims.toolkit import Call, argument, remembered, set_argument

_KEY = "compat_shims_function"


class _Described:
    def __init__(self) -> None:
        self.keys: Dict[Tuple[int, ...], str] = {}
        self.functions: Dict[str, Any] = {}


def describe(call: Call) -> Any:
    config, layer = call.proceed(), call.instance
    functions = {"function": layer.function, "output_shape": internals.lambda_output_shape(layer), "mask": layer.mask}
    for part, function in functions.items() if age.of(layer) else ():
        if isinstance(function, FunctionType) and isinstance(config.get(part), dict):
            config[part] = {**config[part], _KEY: _key_of(function)}
    return config


def _key_of(function: FunctionType) -> str:
    """A description had the values that the function's free variables had at the time."""
    known = remembered(_Described)
    values = [cell.cell_contents for cell in function.__closure__ or ()]
    # What is kept below holds each of these objects, so that no id comes round again.
    state = tuple(map(id, [function.__code__, function.__globals__, function.__defaults__, *values]))
    if state not in known.keys:
        cells = tuple(map(_cell, values)) or None
        copy = FunctionType(function.__code__, function.__globals__, function.__name__, function.__defaults__, cells)
        copy.__kwdefaults__ = function.__kwdefaults__
        known.keys[state] = uuid.uuid4().hex
        known.functions[known.keys[state]] = copy
    return known.keys[state]


def _cell(value: Any) -> Any:
    holder: Any = lambda: value  # noqa: E731
    return holder.__closure__[0]


def restore(call: Call) -> Any:
    config, custom = dict(argument(call, 0, "config")), dict(argument(call, 1, "custom_objects") or {})
    known, found = remembered(_Described).functions, {}
    for part in ("function", "output_shape", "mask"):
        key = config[part].get(_KEY) if isinstance(config.get(part), dict) else None
        if isinstance(key, str) and key in known:
            found[key] = known[key]
            # Keras looks the others up by name, and takes the mask as it is.
            config[part] = known[key] if part == "mask" else key
    if found:
        call.note()
        set_argument(call, 0, "config", config)
        set_argument(call, 1, "custom_objects", {**custom, **found})
    return call.proceed()
