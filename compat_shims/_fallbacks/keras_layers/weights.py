"""`add_weight` with the arguments, the initializers and the names of Keras 1 and 2."""

import inspect
import weakref
from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import plain_name
from compat_shims.toolkit import Call, deliberate, name_positionals

_KERAS_2_ORDER = ("name", "shape", "dtype", "initializer", "regularizer", "trainable", "constraint")
_KERAS_1_ORDER = ("shape", "initializer", "name", "trainable", "regularizer", "constraint")
_NO_EFFECT = ("use_resource", "caching_device", "experimental_autocast", "synchronization")
_used_initializers: Any = weakref.WeakSet()


def add_weight(call: Call) -> Any:
    args, kwargs = call.args, call.kwargs
    if args and (isinstance(args[0], str) or (args[0] is None and (len(args) > 1 or "shape" in kwargs))):
        if isinstance(args[0], str) or "shape" in kwargs or isinstance(args[1], (list, tuple)):
            call.note("The positional arguments start with the name.")
            name_positionals(call, _KERAS_2_ORDER)
    elif len(args) > 3 or (len(args) == 3 and not _is_dtype(args[2])):
        call.note("The positional arguments are those of Keras 1.")
        name_positionals(call, _KERAS_1_ORDER)
    for key in _NO_EFFECT:
        if key in kwargs:
            call.note(f"{key}= has no effect on one device.")
            del kwargs[key]
    if kwargs.pop("partitioner", None) is not None:
        raise deliberate(TypeError("compat_shims: Keras 3 cannot partition a weight."))
    if "trainable" in kwargs and kwargs["trainable"] is None and age.of(call.instance):
        kwargs["trainable"] = True
    if not isinstance(kwargs.get("aggregation", ""), (str, type(None))):
        call.note("Passing aggregation= by its name.")
        kwargs["aggregation"] = kwargs["aggregation"].name.lower()
    if isinstance(kwargs.get("name"), str) and "/" in kwargs["name"]:
        call.note('A "/" in a weight\'s name becomes "_".')
        kwargs["name"] = plain_name(kwargs["name"])
    if isinstance(kwargs.get("shape"), int):
        call.note("Taking a number as a shape of one dimension.")
        kwargs["shape"] = (kwargs["shape"],)
    if callable(kwargs.get("initializer")):
        kwargs["initializer"] = _fitted(call, kwargs["initializer"])
    return call.proceed()


def add_variable(call: Call) -> Any:
    if (call.args and isinstance(call.args[0], str)) or not (len(call.args) > 1 or "initializer" in call.kwargs):
        call.note()
        return call.instance.add_weight(*call.args, **call.kwargs)
    return call.proceed()


def _is_dtype(value: Any) -> bool:
    return not isinstance(value, str) or value.rstrip("0123456789") in (
        "float",
        "bfloat",
        "int",
        "uint",
        "bool",
        "string",
    )


def _fitted(call: Call, initializer: Any) -> Any:
    if inspect.isfunction(initializer):
        parameters = inspect.signature(initializer).parameters
        if "dtype" not in parameters and all(each.kind is not each.VAR_KEYWORD for each in parameters.values()):
            from keras import ops

            call.note("Calling an initializer function that takes no dtype without one.")
            return lambda shape, dtype=None: ops.cast(ops.convert_to_tensor(initializer(tuple(shape))), dtype)
    layer_age = age.of(call.instance)
    if layer_age and layer_age.may_precede("2.10") and getattr(initializer, "_init_seed", 0) is None:
        if initializer in _used_initializers:
            call.note(
                "An initializer without a seed draws new values each time it is used.", because=layer_age.because()
            )
            return initializer.clone()
        _used_initializers.add(initializer)
    return initializer
