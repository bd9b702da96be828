"""Attributes and methods that optimizers had in Keras 2."""

import sys
from functools import partial
from typing import Any, Callable, List, Optional

import keras
from keras import ops

from compat_shims._fallbacks.keras_training.arguments import is_users, override
from compat_shims.toolkit import note, require, resolve

_PASSING_ON = ("compat_shims", "keras", "tensorflow", "wrapt")
_SLOTS = {
    "Adam": {"m": "_momentums", "v": "_velocities", "vhat": "_velocity_hats"},
    "Nadam": {"m": "_momentums", "v": "_velocities"},
    "Adamax": {"m": "_m", "v": "_u"},
    "SGD": {"momentum": "momentums"},
    "RMSprop": {"rms": "_velocities", "momentum": "_momentums", "mg": "_average_gradients"},
    "Adagrad": {"accumulator": "_accumulators"},
    "Ftrl": {"accumulator": "_accumulators", "linear": "_linears"},
    "Adadelta": {"accum_grad": "_accumulated_grads", "accum_var": "_accumulated_delta_vars"},
}


def _set_lr(optimizer: Any, value: Any) -> None:
    frame: Any = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _PASSING_ON:
        frame = frame.f_back
    if is_users(optimizer) and frame.f_locals.get("self") is optimizer:
        # A subclass is keeping something of its own under this name.
        override(optimizer, "lr", value)
        return
    note("keras.optimizers.Optimizer.lr", "Assigning to optimizer.learning_rate.")
    optimizer.learning_rate = value
    if vars(optimizer).pop("lr", None) is not None:
        expose_lr(optimizer)


def expose_lr(optimizer: Any) -> None:
    """Old callbacks ask with hasattr before they use it. A schedule is given as it is, not as its current value."""
    rate = optimizer._learning_rate
    vars(optimizer).setdefault("lr", rate if callable(rate) else optimizer.learning_rate)


lr = property(lambda self: self.learning_rate, _set_lr)
name = property(lambda self: self.name)
initial_decay = property(lambda self: float(self.decay.numpy()) if "decay" in vars(self) else 0.0)
decay = property(lambda self: set_decay(self, 0.0))


def set_decay(optimizer: Any, value: float) -> Any:
    override(optimizer, "decay", keras.Variable(float(value), dtype="float32", trainable=False, name="decay"))
    return optimizer.decay


def decayed_lr(self: Any, var_dtype: Any = "float32") -> Any:
    rate = ops.cast(self.learning_rate, var_dtype)
    if "decay" not in vars(self):
        return rate
    return rate / (1 + ops.cast(self.decay, var_dtype) * ops.cast(self.iterations, var_dtype))


def _old_order(optimizer: Any) -> List[Any]:
    """The step count and then each kind of slot in turn. Keras 3 interleaves them, and adds the learning rate."""
    held = [slot for kind in slots(optimizer).values() for slot in kind]
    known = {id(each) for each in (*held, optimizer.iterations, optimizer._learning_rate)}
    return [optimizer.iterations, *held, *(each for each in optimizer.variables if id(each) not in known)]


weights = property(_old_order)


def get_weights(self: Any) -> List[Any]:
    return [variable.numpy() for variable in _old_order(self)]


def slots(optimizer: Any) -> Any:
    names = next((_SLOTS[cls.__name__] for cls in type(optimizer).__mro__ if cls.__name__ in _SLOTS), {})
    return {slot: getattr(optimizer, held) for slot, held in names.items() if getattr(optimizer, held, None)}


def get_slot_names(self: Any) -> List[str]:
    return list(slots(self))


def get_slot(self: Any, var: Any, slot_name: str) -> Any:
    return slots(self)[slot_name][self._get_variable_index(var)]


def minimize(self: Any, loss: Any, var_list: Any, grad_loss: Any = None, name: Any = None, tape: Any = None) -> Any:
    if tape is None and not callable(loss):
        raise ValueError("minimize() needs a function that computes the loss, or the tape that recorded it.")
    tape = tape or require("tensorflow").GradientTape()
    if callable(loss):
        with tape:
            loss = loss()
    variables = keras.tree.flatten(var_list() if callable(var_list) else var_list)
    return self.apply_gradients(zip(tape.gradient(loss, variables, grad_loss), variables))


def get_gradients(self: Any, loss: Any, params: Any) -> Any:
    if keras.backend.is_keras_tensor(loss):
        return resolve("keras.backend.gradients")(loss, params)
    return require("tensorflow").gradients(loss, [plain_variable(each) for each in params])


def get_updates(self: Any, *args: Any, **kwargs: Any) -> List[Any]:
    # Until Keras 2.0.7 the arguments were (params, constraints, loss).
    is_oldest = len(args) == 3 or (bool(args) and isinstance(args[0], list))
    given = dict(zip(("params", "constraints", "loss") if is_oldest else ("loss", "params"), args), **kwargs)
    if given.get("constraints"):
        raise TypeError("compat_shims: get_updates() cannot honour constraints; set them on the weights.")
    update = _Update(self, get_gradients(self, given["loss"], given["params"]), list(given["params"]))
    if keras.backend.is_keras_tensor(given["loss"]):
        return [update]
    # In a plain graph only a function keeps the optimizer's steps in order.
    return [require("tensorflow").function(update.apply, autograph=False)(update.needs)]


class _Update:
    """An item for `keras.backend.function(updates=)`, which computes `needs` and passes the values to `apply`."""

    def __init__(self, optimizer: Any, gradients: Any, variables: List[Any]) -> None:
        self.optimizer, self.needs, self.variables = optimizer, list(gradients), variables

    def apply(self, values: Any) -> Any:
        return ops.convert_to_tensor(self.optimizer.apply_gradients(zip(values, self.variables)))


def plain_variable(variable: Any) -> Any:
    return variable.value if isinstance(variable, keras.Variable) else variable


def add_variables(optimizer: Any, variables: List[Any]) -> None:
    """Build the optimizer again for the variables that it does not know, and join the new state to the old."""
    indices = dict(optimizer._trainable_variables_indices)
    new = [each for each in variables if optimizer._var_key(each) not in indices]
    before = dict(vars(optimizer))
    optimizer.built = False
    optimizer.build(new)
    for attribute, old in before.items():
        now = vars(optimizer)[attribute]
        if now is not old and isinstance(old, (list, dict, keras.Variable)):
            joined = [*old, *now] if isinstance(old, list) else {**old, **now} if isinstance(old, dict) else old
            override(optimizer, attribute, joined)
    count = len(before["_trainable_variables"])
    indices.update((optimizer._var_key(each), count + at) for at, each in enumerate(new))
    override(optimizer, "_trainable_variables_indices", indices)


def keep_old_interface(optimizer: Any, log: Callable[[str], None]) -> None:
    """For the methods that still exist, but take other arguments."""
    expose_lr(optimizer)
    override(optimizer, "set_weights", partial(_set_weights, optimizer, log))
    if not is_users(type(optimizer).apply_gradients):
        override(optimizer, "apply_gradients", partial(_apply_gradients, optimizer, log))


def _set_weights(optimizer: Any, log: Callable[[str], None], weights: Any) -> None:
    variables = _old_order(optimizer)
    if not optimizer.built or len(weights) != len(variables):
        type(optimizer).set_weights(optimizer, weights)
        return
    log("set_weights() takes the values in the order of get_weights().")
    for variable, value in zip(variables, weights):
        variable.assign(value)


def _apply_gradients(
    optimizer: Any, log: Callable[[str], None], grads_and_vars: Any, name: Optional[str] = None, **options: Any
) -> Any:
    skips = options.pop("skip_gradients_aggregation", not options.pop("experimental_aggregate_gradients", True))
    if skips and require("tensorflow").distribute.get_strategy().num_replicas_in_sync > 1:
        raise ValueError("compat_shims: Keras 3 always sums gradients over the replicas. Pass them in unsummed.")
    if name or skips:
        log("With one replica, the options of apply_gradients() make no difference.")
    return type(optimizer).apply_gradients(optimizer, grads_and_vars, **options)
