"""A Keras 3 optimizer's moments, by the names and in the order that they had in Keras 2."""

from functools import partial
from typing import Any, List

from compat_shims._libraries.keras.shared import any_keras_3, internals
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call


def slots(optimizer: Any) -> Any:
    rows = next(filter(None, (internals.SLOTS.get(cls.__name__) for cls in type(optimizer).__mro__)), {})
    return {slot: row(optimizer) for slot, row in rows.items() if row.get(optimizer)}


def get_slot_names(self: Any) -> List[str]:
    return list(slots(self))


def get_slot(self: Any, var: Any, slot_name: str) -> Any:
    return slots(self)[slot_name][internals.get_variable_index(self)(var)]


def plain_variable(variable: Any) -> Any:
    return variable.value if any_keras_3.is_weight(variable) else variable


def _old_order(optimizer: Any) -> List[Any]:
    """The step count and then each kind of slot in turn. Keras 3 interleaves them, and adds the learning rate."""
    held = [slot for kind in slots(optimizer).values() for slot in kind]
    known = {id(each) for each in (*held, optimizer.iterations, internals.learning_rate(optimizer))}
    return [optimizer.iterations, *held, *(each for each in optimizer.variables if id(each) not in known)]


weights = property(_old_order)


def get_weights(self: Any) -> List[Any]:
    return [variable.numpy() for variable in _old_order(self)]


def keep_old_weight_order(call: Call) -> None:
    """For an optimizer that old code has just made."""
    override(call.instance, "set_weights", partial(_set_weights, call))


def _set_weights(call: Call, weights: Any) -> None:
    optimizer = call.instance
    variables = _old_order(optimizer)
    if not optimizer.built or len(weights) != len(variables):
        type(optimizer).set_weights(optimizer, weights)
        return
    call.note("set_weights() takes the values in the order of get_weights().")
    for variable, value in zip(variables, weights):
        variable.assign(value)


def add_variables(optimizer: Any, variables: List[Any]) -> None:
    """Build the optimizer again for the variables that it does not know, and join the new state to the old."""
    indices = dict(internals.variable_indices(optimizer))
    new = [each for each in variables if internals.var_key(optimizer)(each) not in indices]
    before = dict(vars(optimizer))
    optimizer.built = False
    optimizer.build(new)
    for attribute, old in before.items():
        now = vars(optimizer)[attribute]
        if now is not old and isinstance(old, (list, dict, any_keras_3.weight_class())):
            override(optimizer, attribute, _joined(old, now))
    count = len(before[internals.optimized_variables.confirmed()])
    indices.update((internals.var_key(optimizer)(each), count + at) for at, each in enumerate(new))
    internals.variable_indices.override(optimizer, indices)


def _joined(old: Any, new: Any) -> Any:
    if isinstance(old, list):
        return [*old, *new]
    return {**old, **new} if isinstance(old, dict) else old


def build_for(optimizer: Any, variables: List[Any]) -> None:
    """Keras 2 made the moments of each variable when it first met it."""
    known = internals.variable_indices(optimizer)
    if not optimizer.built:
        optimizer.build(list(variables))
    elif any(internals.var_key(optimizer)(each) not in known for each in variables):
        add_variables(optimizer, variables)
