"""Metrics that were subclassed or constructed the Keras 2 way."""

from typing import Any

from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.toolkit import Call, name_positionals, resolve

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
    return call.proceed()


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
    return call.proceed()


def add_weight(call: Call) -> Any:
    if call.args and isinstance(call.args[0], str):
        call.note("Reading the positional arguments in Keras 2's order, with name= first.")
        name_positionals(call, ("name", "shape", "aggregation", "synchronization", "initializer", "dtype"))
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
