"""Reading and changing the arguments of an adapted call."""

from typing import Any, Sequence

from compat_shims._engine.model.errors import deliberate
from compat_shims._engine.patching.calls import Call


def argument(call: Call, position: int, name: str, default: Any = None) -> Any:
    return call.args[position] if len(call.args) > position else call.kwargs.get(name, default)


def set_argument(call: Call, position: int, name: str, value: Any) -> None:
    if len(call.args) > position:
        call.args = (*call.args[:position], value, *call.args[position + 1 :])
    else:
        call.kwargs[name] = value


def name_positionals(call: Call, order: Sequence[str]) -> None:
    """Turn the positional arguments into keywords, reading them in this order."""
    if len(call.args) > len(order):
        raise refusal(call, f"takes at most {len(order)} positional arguments, but got {len(call.args)}")
    for name, value in zip(order, call.args):
        if name in call.kwargs:
            raise refusal(call, f"got multiple values for argument {name!r}")
        call.kwargs[name] = value
    call.args = ()


def refusal(call: Call, text: str) -> Exception:
    return deliberate(TypeError(f"compat_shims: {call.shim.wraps} {text}."))
