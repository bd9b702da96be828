"""Reading the old arguments of a layer's constructor."""

from typing import Any

from compat_shims import toolkit
from compat_shims.toolkit import Call, argument, deliberate, set_argument

_FORMATS = {"tf": "channels_last", "th": "channels_first", "default": None}


def kind_of(call: Call) -> str:
    """The name of the built-in class whose constructor this is."""
    return call.shim.wraps.rpartition(".")[2]


def take(call: Call, key: str, default: Any = None) -> Any:
    if key in call.kwargs:
        call.note(f"Honouring {key}=.")
    return call.kwargs.pop(key, default)


def refuse(call: Call, key: str, instead: str) -> None:
    if take(call, key):
        raise deliberate(TypeError(f"compat_shims: {call.shim.id} cannot honour {key}= on this Keras. {instead}"))


def whole_number(call: Call, name: str) -> None:
    value = argument(call, 0, name)
    if isinstance(value, float) and toolkit.is_running("keras", ">=3"):
        call.note(f"Rounding {name} down to a whole number.")
        set_argument(call, 0, name, int(value))


def ordering(call: Call) -> None:
    if "dim_ordering" in call.kwargs:
        word = take(call, "dim_ordering")
        call.kwargs["data_format"] = _FORMATS.get(word, word)


def sequence_shape(call: Call) -> None:
    """On a layer for sequences, `input_dim` was the size of one step."""
    length = take(call, "input_length")
    if call.kwargs.get("input_dim") is not None:
        call.kwargs["input_shape"] = (length, take(call, "input_dim"))
