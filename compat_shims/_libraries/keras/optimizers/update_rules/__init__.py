"""The old ways to take a step: `minimize`, `get_updates`, and subclasses with a rule of their own."""

from typing import Any

from compat_shims._libraries.keras.shared.public_package import public_package
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.shim import Adapt, Clue, Fallback
from compat_shims.toolkit import Call

_OPTIMIZER = "keras.optimizers.Optimizer."
_USE_A_TAPE = "compute the gradients with tf.GradientTape and call apply_gradients()"


def _construct(call: Call) -> None:
    early = vars(call.instance).get("weight_decay")
    _on_old_base(call)
    if early is not None and any(cls.__name__ == "OwnRule" for cls in type(call.instance).__mro__):
        # The subclass set it before Keras's constructor, which has a setting of that name.
        vars(call.instance)["weight_decay"] = early


def _on_old_base(call: Call) -> Any:
    """Notice an optimizer that was written against one of the old base classes, and give it that base."""
    cls, first = type(call.instance), call.args[0] if call.args else None
    own = [each for each in cls.__mro__[:-1] if is_users(each)]
    hooks = {name for each in own for name in vars(each)}
    # Today the first argument is the learning rate.
    has_slots = "_resource_apply_dense" in hooks or ("get_updates" not in hooks and isinstance(first, str))
    if "update_step" in hooks or not (has_slots or "get_updates" in hooks):
        return call.proceed()
    keras = public_package(call.shim.id.partition(".")[0])
    if not hasattr(keras, "ops") and hooks.isdisjoint(("_resource_apply_dense", "get_updates")):
        return call.proceed()
    if hasattr(keras, "ops"):
        from compat_shims._libraries.keras.optimizers.update_rules.old_base_classes import (
            SlotOptimizer,
            UpdatesOptimizer,
        )

        base = SlotOptimizer if has_slots else UpdatesOptimizer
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


def _allow_early_attributes(call: Call) -> None:
    try:
        call.proceed()
    except RuntimeError:
        if not call.era().may_be_old():
            raise
        call.note()


def old_base(package: str) -> Adapt:
    return Adapt(
        package + ".optimizers.Optimizer",
        _construct,
        changed="2.11",
        reason="The base class no longer calls get_updates() or _resource_apply_dense().",
        fix="write the rule as build() and update_step()",
        symptom="missing 1 required positional argument: 'learning_rate'",
    )


SHIMS = [
    old_base("keras"),
    Adapt(
        _OPTIMIZER + "early_attributes",
        _allow_early_attributes,
        wraps=_OPTIMIZER + "_check_super_called",
        changed="3.0",
        reason="A subclass could set its attributes before it called the base's constructor.",
        fix="call super().__init__() first",
        for_old_code=True,
    ),
    *(
        Fallback(_OPTIMIZER + name, f"{__name__}.gradient_methods:{name}", removed=removed, fix=_USE_A_TAPE)
        for name, removed in [("minimize", "3.0"), ("get_gradients", "2.11"), ("get_updates", "2.11")]
    ),
    Clue("keras", before="2.11", attribute="get_updates", keyword="params"),
]
