"""The old arguments of convolutions."""

from typing import Any

from compat_shims import toolkit
from compat_shims._fallbacks.keras_layers.arguments import ordering, sequence_shape, take, whole_number
from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call

_KERNEL_SIDES = {2: ("nb_row", "nb_col"), 3: ("kernel_dim1", "kernel_dim2", "kernel_dim3")}
_KERAS_1_ONLY = ("border_mode", "subsample", "dim_ordering", "output_shape", "atrous_rate")


def convolution(call: Call) -> Any:
    prepare_convolution(call)
    return call.proceed()


def prepare_convolution(call: Call) -> None:
    kind, kwargs = call.shim.id.rpartition(".")[2], call.kwargs
    rank = int(next(filter(str.isdigit, kind)))
    if rank == 1:
        sequence_shape(call)
    else:
        _kernel_sides(call, rank)
    for old, new in (("border_mode", "padding"), ("subsample", "strides"), ("atrous_rate", "dilation_rate")):
        if old in kwargs:
            kwargs[new] = take(call, old)
    if "Transpose" in kind and take(call, "output_shape") is not None:
        call.note("As in Keras 2, the output's shape follows from the strides and padding.", fidelity="approximate")
    if "Separable" in kind and "init" in kwargs:
        kwargs["depthwise_initializer"] = kwargs["pointwise_initializer"] = take(call, "init")
    if kind.startswith(("Separable", "Depthwise")) and toolkit.is_running("keras", ">=3"):
        for key in ("kernel_initializer", "kernel_regularizer", "kernel_constraint"):
            if key in kwargs:
                call.note(f"{key}= had no effect on this layer, and has none.")
                del kwargs[key]
    if not kind.startswith("Depthwise"):
        whole_number(call, "filters")
    ordering(call)


def _kernel_sides(call: Call, rank: int) -> None:
    """Keras 1 took a kernel's sides one by one, where the second is now the stride."""
    args, kwargs = call.args, call.kwargs
    if call.shim.id.startswith("keras.layers.Depthwise"):
        return
    sides = [*args[1:], *(kwargs[key] for key in _KERNEL_SIDES[rank] if key in kwargs)]
    if "Transpose" in call.shim.id and len(args) == rank + 2 and isinstance(args[-1], tuple) and len(args[-1]) > rank:
        kwargs["output_shape"] = sides.pop()
    if len(sides) != rank or not all(isinstance(side, int) for side in sides):
        return
    is_keras_1 = rank == 3 and "padding" not in kwargs and len(args) == 4
    is_keras_1 = is_keras_1 or not {*_KERAS_1_ONLY, *_KERNEL_SIDES[rank]}.isdisjoint(kwargs)
    caller = age.current()
    if not is_keras_1:
        if not {"padding", "strides", "data_format"}.isdisjoint(kwargs):
            return
        if not caller.is_standalone_before("2.4", "The meaning of a convolution's third positional argument"):
            return
    call.note(
        "The numbers after the filters are the kernel's sides, not its size and stride.", because=caller.because()
    )
    for key in _KERNEL_SIDES[rank]:
        kwargs.pop(key, None)
    call.args, kwargs["kernel_size"] = args[:1], tuple(sides)
