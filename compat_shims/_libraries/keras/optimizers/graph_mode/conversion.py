"""Turning an optimizer into its `legacy` class in place, since the program may hold it to change its rate."""

from typing import Any, Optional

import tensorflow as tf

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.public_package import public_package
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.toolkit import Call, Unavailable, argument

_LATER_FEATURES = ("weight_decay", "use_ema")
_LATER_OPTIONS = (*_LATER_FEATURES, "ema_momentum", "ema_overwrite_frequency", "jit_compile", "is_legacy_optimizer")
_MARK = "_compat_shims_made_legacy"


def on_compile(call: Call) -> Any:
    """Callbacks read the rate before the first step, so this cannot wait for it."""
    optimizer = argument(call, 0, "optimizer")
    keras = _keras_of(optimizer)
    if keras is not None and not _obstacle(optimizer, keras):
        _make_legacy(optimizer, keras)
    return call.proceed()


def on_training(call: Call) -> Any:
    """A model that only predicts works without us, so nothing is logged until here."""
    optimizer = call.instance.optimizer
    keras = _keras_of(optimizer)
    if getattr(optimizer, _MARK, False):
        call.note(f"Using optimizers.legacy.{type(optimizer).__name__}.")
    elif keras is not None and not hasattr(optimizer, "get_updates"):
        raise Unavailable(f"{_obstacle(optimizer, keras)}, so eager execution has to stay on.")
    return call.proceed()


def get_updates(self: Any, loss: Any, params: Any) -> Any:
    return _for_a_graph(self).get_updates(loss, params)


def get_gradients(self: Any, loss: Any, params: Any) -> Any:
    return _for_a_graph(self).get_gradients(loss, params)


def _for_a_graph(optimizer: Any) -> Any:
    keras = _keras_of(optimizer)
    obstacle = _obstacle(optimizer, keras)
    if obstacle:
        raise TypeError(f"compat_shims: {obstacle}, so it cannot give a graph its updates. Use a GradientTape.")
    _make_legacy(optimizer, keras)
    return optimizer


def _keras_of(optimizer: Any) -> Any:
    """The package, if this is one of the optimizers that came with 2.11."""
    base = next((each for each in type(optimizer).__mro__ if each.__name__ == "_BaseOptimizer"), None)
    return base and public_package(base.__module__.partition(".")[0])


def _obstacle(optimizer: Any, keras: Any) -> Optional[str]:
    name = type(optimizer).__name__
    if is_users(optimizer) or not hasattr(keras.optimizers.legacy, name):
        return f"{name} has no counterpart in optimizers.legacy"
    used = [option for option in _LATER_FEATURES if getattr(optimizer, option)]
    return f"optimizers.legacy.{name} has no {used[0]}=" if used else None


def _make_legacy(optimizer: Any, keras: Any) -> None:
    rate = internals.learning_rate.get(optimizer)
    if isinstance(rate, tf.Variable):
        rate = _usable_here(rate, keras)
    # get_config() reads a variable in a way that works only eagerly.
    vars(optimizer)[internals.learning_rate.name] = 0.0
    options = {name: value for name, value in optimizer.get_config().items() if name not in _LATER_OPTIONS}
    vars(optimizer).clear()
    optimizer.__class__ = getattr(keras.optimizers.legacy, type(optimizer).__name__)
    optimizer.__init__(
        **{name: value for name, value in dict(options, learning_rate=rate).items() if value is not None}
    )
    vars(optimizer)[_MARK] = True


def _usable_here(rate: Any, keras: Any) -> Any:
    """A variable of this graph is kept, with whatever has been assigned to it. Any other gives its value."""
    if rate.initializer is None:
        return float(keras.backend.get_value(rate))
    if rate.graph is not tf.compat.v1.get_default_graph():
        return float(tf.get_static_value(rate.initial_value))
    keras.__internal__.backend.track_variable(rate)
    return rate
