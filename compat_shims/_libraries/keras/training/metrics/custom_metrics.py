"""Metrics that were subclassed or constructed the Keras 2 way."""

import re
import sys
from dis import get_instructions
from functools import partial
from inspect import isfunction
from typing import Any

from compat_shims._libraries.keras.shared.one_layer import around, outside_tracing
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.toolkit import Call, argument, name_positionals, resolve

_TYPE_PREFIXES = ("float", "bfloat", "int", "uint", "mixed_", "bool", "complex")


def metric(call: Call) -> Any:
    first = call.args[0] if call.args else None
    if isinstance(first, str) and not (first.startswith(_TYPE_PREFIXES) and first[-1] in "0123456789l"):
        call.note("Reading the positional arguments in Keras 2's order, with name= first.")
        name_positionals(call, ("name", "dtype"))
    for cls in filter(is_users, type(call.instance).__mro__[:-1]):
        if "reset_state" in vars(cls):
            break
        if "reset_states" in vars(cls):
            call.note(f"Resetting {cls.__name__} through its reset_states().")
            setattr(cls, "reset_state", _through_old_name)  # noqa: B010
            break
    result = call.proceed()
    if is_users(call.instance) and call.era().precedes("3.0"):
        for name in ("update_state", "result"):
            if _has_branches(getattr(type(call.instance), name)):
                around(call.instance, name, partial(_converted, call))
    return result


def _has_branches(method: Any) -> bool:
    if not (is_users(method) and isfunction(method)):
        return False
    return any(re.search("JUMP.*_IF_|FOR_ITER", each.opname) for each in get_instructions(method))


def _converted(call: Call, method: Any, *args: Any, **kwargs: Any) -> Any:
    """Keras 2 gave a metric's methods to AutoGraph, so they could branch on a tensor."""
    tf = sys.modules.get("tensorflow")
    if tf is None or not tf.inside_function():
        return method(*args, **kwargs)
    from tensorflow.python.autograph.core import ag_ctx

    call.note(f"AutoGraph converts the methods of {type(call.instance).__name__}.", because=call.era().because())
    return tf.__internal__.autograph.tf_convert(method, ag_ctx.ControlStatusCtx(ag_ctx.Status.ENABLED))(*args, **kwargs)


def old_divergence_name(call: Call) -> Any:
    if not call.args and "name" not in call.kwargs and call.era().precedes("3.0"):
        call.note(because=call.era().because())
        call.kwargs["name"] = "kullback_leibler_divergence"
    return call.proceed()


def values_of_unknown_rank(call: Call) -> Any:
    values = call.args[0]
    if getattr(getattr(values, "shape", None), "rank", 0) is None:
        call.note()
        call.args = (resolve("tensorflow.reshape")(values, [-1]), *call.args[1:])
    weights = argument(call, 1, "sample_weight")
    if _rank(values) == 0 and _rank(weights):
        call.note("A metric's one value for the batch stands for each of its masked or weighted steps.")
        call.args = (resolve("keras.ops.broadcast_to")(values, resolve("keras.ops.shape")(weights)), *call.args[1:])
    return call.proceed()


def _rank(value: Any) -> Any:
    return getattr(getattr(value, "shape", None), "rank", None)


def add_weight(call: Call) -> Any:
    if call.args and isinstance(call.args[0], str):
        call.note("Reading the positional arguments in Keras 2's order, with name= first.")
        name_positionals(call, ("name", "shape", "aggregation", "synchronization", "initializer", "dtype"))
    _fill_in_defaults(call)
    tf = sys.modules.get("tensorflow")
    if tf and tf.inside_function() and call.era().precedes("3.0"):
        # A metric may wait for its first batch to learn the shape.
        with outside_tracing():
            return _add_weight(call)
    return _add_weight(call)


def _fill_in_defaults(call: Call) -> None:
    """Keras 3 raises without each of these."""
    kwargs = call.kwargs
    shape = kwargs.get("shape", ())
    if shape is None or isinstance(shape, int):
        call.note("Taking shape=None for a scalar, and a number for a vector.")
        kwargs["shape"] = () if shape is None else (shape,)
    if len(call.args) < 2 and kwargs.get("initializer") is None:
        call.note("Using a layer's default initializer.")
        dtype = resolve("keras.backend.standardize_dtype")(kwargs.get("dtype"))
        kwargs["initializer"] = "glorot_uniform" if "float" in dtype else "zeros"


def _add_weight(call: Call) -> Any:
    call.kwargs.pop("synchronization", None)
    aggregation = call.kwargs.pop("aggregation", None)
    if aggregation is None:
        return call.proceed()
    call.note("Passing aggregation= on to add_variable().")
    how = str(getattr(aggregation, "name", aggregation)).lower()
    return call.instance.add_variable(**{"shape": (), "initializer": "zeros", **call.kwargs}, aggregation=how)


def reset_states(self: Any) -> None:
    resets = (vars(cls).get("reset_state") for cls in type(self).__mro__)
    next(each for each in resets if each not in (None, _through_old_name))(self)


def _through_old_name(self: Any) -> None:
    self.reset_states()


weights = property(lambda self: self.variables)


def get_weights(self: Any) -> Any:
    return [variable.numpy() for variable in self.variables]
