"""Noticing an optimizer that was written against one of the old base classes, and giving it that base."""

from importlib import import_module
from typing import Any

from compat_shims._fallbacks.keras_training.arguments import is_users
from compat_shims.toolkit import Call


def on_old_base(call: Call) -> Any:
    cls = type(call.instance)
    own = [each for each in cls.__mro__[:-1] if is_users(each)]
    hooks = {name for each in own for name in vars(each)}
    if "update_step" in hooks or hooks.isdisjoint(("_resource_apply_dense", "get_updates")):
        return call.proceed()
    keras = import_module(call.shim.id.partition(".")[0])
    if hasattr(keras, "ops"):
        from compat_shims._fallbacks.keras_training.optimizers import custom

        base = custom.SlotOptimizer if "_resource_apply_dense" in hooks else custom.UpdatesOptimizer
    else:
        base = keras.optimizers.legacy.Optimizer
    today = keras.optimizers.Optimizer
    root = next((each for each in own if today in each.__bases__), None)
    if root is None:
        return call.proceed()
    call.note(f"Running {cls.__name__} through the hooks that it defines.")
    root.__bases__ = tuple(base if each is today else each for each in root.__bases__)
    call.function = base.__init__.__get__(call.instance)
    return call.proceed()
