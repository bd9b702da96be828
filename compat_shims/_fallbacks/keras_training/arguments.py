"""Small steps on a call's arguments."""

import numbers
from typing import Any, Sequence

from compat_shims._runtime.toolkit import Call, deliberate


def name_positionals(call: Call, order: Sequence[str]) -> None:
    """Turn the positional arguments into keywords, reading them in this order."""
    if len(call.args) > len(order):
        raise refusal(call, f"takes at most {len(order)} positional arguments, but got {len(call.args)}")
    for name, value in zip(order, call.args):
        if name in call.kwargs:
            raise refusal(call, f"got two values for {name}")
        call.kwargs[name] = value
    call.args = ()


def refusal(call: Call, text: str) -> Exception:
    return deliberate(TypeError(f"compat_shims: {call.shim.id} {text}."))


def is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool)


def is_users(thing: Any) -> bool:
    """Whether a class, function or object was defined outside Keras."""
    module = getattr(thing, "__module__", None) or ""
    return not isinstance(thing, str) and module.partition(".")[0] not in ("keras", "tf_keras", "compat_shims")


def override(instance: Any, name: str, value: Any) -> None:
    """Change one object, out of sight of Keras's attribute tracking, so that no other object pays for it."""
    vars(instance)[name] = value
