"""Momentum that a callback can change. Keras 3 keeps it as a number, which a traced step never reads again."""

import re
from functools import partial
from typing import Any

import keras
from keras import ops

from compat_shims._libraries.keras.shared import any_keras_3, internals
from compat_shims._libraries.keras.shared.user_objects import is_number, is_users, override
from compat_shims.toolkit import Call, Code, Program, users_program

_NAMES = {"SGD": "momentum", "Adam": "beta_1", "Adamax": "beta_1", "Nadam": "beta_1"}


def _is_named(name: str, program: Program, code: Code) -> bool:
    return bool(re.search(rf"opt\w*\.{name}\b|[\"']{name}[\"']", code.text))


_NAMED_IN = {name: partial(_is_named, name) for name in _NAMES.values()}


def make_variable(call: Call, kind: str) -> None:
    optimizer, name = call.instance, _NAMES.get(kind)
    if name is None or is_users(optimizer):
        return
    if not users_program().first(_NAMED_IN[name]):
        return
    call.note(f"Keeping {name} in a variable.")
    override(optimizer, name, keras.Variable(getattr(optimizer, name), dtype="float32", trainable=False, name=name))
    get_config = optimizer.get_config
    override(optimizer, "get_config", lambda: {**get_config(), name: float(getattr(optimizer, name).numpy())})
    if kind == "SGD":
        override(optimizer, "build", partial(_build_sgd, optimizer))
        override(optimizer, "update_step", partial(_sgd, optimizer))


def assign(call: Call) -> Any:
    name, value = call.args
    held: Any = vars(call.instance).get(name)
    if name not in _NAMES.values() or not any_keras_3.is_weight(held) or not is_number(value):
        return call.proceed()
    call.note(f"Assigning to the variable that holds {name}.")
    held.assign(value)
    return None


def _build_sgd(optimizer: Any, variables: Any) -> None:
    momentum = optimizer.momentum
    # Any number but zero makes SGD keep velocities.
    override(optimizer, "momentum", 1.0)
    try:
        type(optimizer).build(optimizer, variables)
    finally:
        override(optimizer, "momentum", momentum)


def _sgd(optimizer: Any, gradient: Any, variable: Any, rate: Any) -> None:
    velocity = optimizer.momentums[internals.get_variable_index(optimizer)(variable)]
    momentum, step = (
        ops.cast(optimizer.momentum, variable.dtype),
        ops.multiply(gradient, ops.cast(rate, variable.dtype)),
    )
    optimizer.assign(velocity, ops.subtract(momentum * velocity, step))
    optimizer.assign_add(variable, ops.subtract(momentum * velocity, step) if optimizer.nesterov else velocity)
