"""The methods with which Keras 2's optimizers computed gradients and applied them."""

from functools import partial
from typing import Any, List, Optional

import keras
from keras import ops

from compat_shims._libraries.keras.optimizers.state.slots import plain_variable
from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims.toolkit import Call, require, resolve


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
    params = list(given["params"])
    gradients = self.get_gradients if is_users(self) else partial(get_gradients, self)
    update = _Update(self, gradients(given["loss"], params), params)
    if keras.backend.is_keras_tensor(given["loss"]):
        return [update]
    from compat_shims._libraries.keras.optimizers.update_rules import described_steps

    if described_steps.is_describing():
        return described_steps.updates_of_built_in(self, update.needs, params)
    # In a plain graph only a function keeps the optimizer's steps in order.
    return [require("tensorflow").function(update.apply, autograph=False)(update.needs)]


class _Update:
    """An item for `keras.backend.function(updates=)`, which computes `needs` and passes the values to `apply`."""

    def __init__(self, optimizer: Any, gradients: Any, variables: List[Any]) -> None:
        self.optimizer, self.needs, self.variables = optimizer, list(gradients), variables

    def apply(self, values: Any) -> Any:
        return ops.convert_to_tensor(self.optimizer.apply_gradients(zip(values, self.variables)))


def keep_old_options(call: Call) -> None:
    """For an optimizer that old code has just made."""
    if not is_users(type(call.instance).apply_gradients):
        override(call.instance, "apply_gradients", partial(_apply_gradients, call))


def _apply_gradients(call: Call, grads_and_vars: Any, name: Optional[str] = None, **options: Any) -> Any:
    skips = options.pop("skip_gradients_aggregation", not options.pop("experimental_aggregate_gradients", True))
    if skips and require("tensorflow").distribute.get_strategy().num_replicas_in_sync > 1:
        raise ValueError("compat_shims: Keras 3 always sums gradients over the replicas. Pass them in unsummed.")
    if name or skips:
        call.note("With one replica, the options of apply_gradients() make no difference.")
    return as_result(type(call.instance).apply_gradients(call.instance, grads_and_vars, **options))


def as_result(count: Any) -> Any:
    """What `apply_gradients` returns, as something that tf.group and tf.control_dependencies take."""
    if keras.backend.backend() != "tensorflow" or require("tensorflow").executing_eagerly():
        return count
    return require("tensorflow").identity(plain_variable(count))
