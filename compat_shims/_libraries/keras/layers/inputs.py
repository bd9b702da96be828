"""The old arguments of a model's input."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.layer_arguments import take
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, name_positionals, set_argument


def model_input(call: Call) -> Any:
    """For `Input` and `InputLayer`."""
    args, kwargs = call.args, call.kwargs
    is_function = call.instance is None
    if is_function and len(args) > 1 and isinstance(args[1], (list, tuple)):
        call.note("The second positional argument is batch_shape.")
        name_positionals(call, ("shape", "batch_shape", "name", "dtype", "sparse", "tensor"))
    elif is_function and len(args) > 2 and age.current().is_old:
        call.note("The third positional argument is the name.")
        name_positionals(call, ("shape", "batch_size", "name", "dtype", "sparse", "tensor", "ragged"))
    if is_function and "batch_input_shape" in kwargs:
        kwargs["batch_shape"] = take(call, "batch_input_shape")
    if "input_dtype" in kwargs:
        kwargs["dtype"] = take(call, "input_dtype")
    if is_function and type(kwargs.get("tensor")).__name__ == "KerasTensor" and age.current().is_old:
        call.note("tensor= is a Keras tensor already, and keeps what it was computed from.")
        return kwargs["tensor"]
    spec = take(call, "type_spec")
    if spec is not None:
        kind = type(spec).__name__
        kwargs.update(batch_shape=tuple(spec.shape), dtype=spec.dtype, sparse="Sparse" in kind, ragged="Ragged" in kind)
    key = "input_shape" if "input_shape" in kwargs else "shape"
    shape = argument(call, 0, key)
    if hasattr(shape, "__index__") and not hasattr(shape, "__len__"):
        call.note("Taking a number as a shape of one dimension.")
        set_argument(call, 0, key, (int(shape),))
    elif shape is not None and kwargs.get("batch_shape") is not None:
        call.note("batch_shape wins over shape.")
        set_argument(call, 0, key, None)
    return call.proceed()


SHIMS = [
    *(
        Adapt(
            name,
            model_input,
            changed="3.0",
            reason="Keras 3 changed the order of its arguments, and takes a shape only as a tuple.",
            fix="pass shape= or batch_shape= as a tuple, and the rest by name",
            keywords=("batch_input_shape", "input_dtype", "type_spec"),
            symptom="Cannot convert '784' to a shape",
        )
        for name in ("keras.Input", "keras.layers.Input", "keras.layers.InputLayer")
    ),
]
