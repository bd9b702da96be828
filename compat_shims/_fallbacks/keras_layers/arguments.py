"""The arguments of built-in layers that need more than a new name."""

from typing import Any

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, argument, deliberate, set_argument

_FORMATS = {"tf": "channels_last", "th": "channels_first", "default": None}
_SIDES = ("top_pad", "bottom_pad", "left_pad", "right_pad")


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


def with_ordering(call: Call) -> Any:
    ordering(call)
    return call.proceed()


def dense(call: Call) -> Any:
    whole_number(call, "units")
    return call.proceed()


def average_pooling(call: Call) -> Any:
    if not call.args and "pool_size" not in call.kwargs and toolkit.is_running("keras", ">=3"):
        call.note("pool_size defaults to 2.")
        call.kwargs["pool_size"] = 2
    return with_ordering(call)


def gaussian_noise(call: Call) -> Any:
    stddev = argument(call, 0, "stddev")
    if not isinstance(stddev, (int, float)) or stddev <= 1 or not toolkit.is_running("keras", ">=3"):
        return call.proceed()
    call.note("Accepting a standard deviation above 1.")
    set_argument(call, 0, "stddev", 1)
    call.proceed()
    call.instance.stddev = stddev


def zero_padding(call: Call) -> Any:
    padding = argument(call, 0, "padding")
    if isinstance(padding, dict):
        padding = [padding.get(side, 0) for side in _SIDES]
    if isinstance(padding, (list, tuple)) and len(padding) == 4:
        call.note("The padding is top, bottom, left and right.")
        set_argument(call, 0, "padding", (tuple(padding[:2]), tuple(padding[2:])))
    return with_ordering(call)


def embedding(call: Call) -> Any:
    refuse(call, "dropout", "Add a SpatialDropout1D layer after it.")
    if not toolkit.is_running("keras", ">=3"):
        return call.proceed()
    refuse(call, "sparse", "Pass dense indices.")
    caller = age.current()
    length = take(call, "input_length") if caller.is_old else None
    call.proceed()
    state = vars(call.instance)
    if caller.is_old:
        state["input_length"] = length
        if "_old_input" not in state and "_input_shape_arg" not in state:
            steps = tuple(length) if isinstance(length, (list, tuple)) else (length,)
            state.update(_old_input={"batch_shape": (None, *steps)}, _has_guessed_length=length is None)
    elif call.instance.mask_zero and caller.may_be_old():
        from compat_shims._fallbacks.keras_layers import doubts

        doubts.about_masks(caller)


def batch_normalization(call: Call) -> Any:
    refuse(call, "mode", "Only mode=0, which normalises each feature over the batch, is left.")
    if toolkit.is_running("keras", ">=3"):
        # It chose between kernels.
        take(call, "fused")
        refuse(call, "virtual_batch_size", "Split the batch yourself.")
        refuse(call, "adjustment", "Apply it in a layer of its own.")
        axis = argument(call, 0, "axis")
        if isinstance(axis, (list, tuple)) and len(axis) == 1:
            call.note("Taking a list of one axis as that axis.")
            set_argument(call, 0, "axis", axis[0])
    return call.proceed()
