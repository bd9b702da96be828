"""Subclasses of Adam and its kin that override hooks which Keras 3 never calls."""

from typing import Set

import keras

from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.toolkit import Call, Era, Refusal

# Current code may have a helper of the other names by chance.
_TELLING = frozenset(["_resource_apply_dense", "_resource_apply_sparse", "get_updates"])
_SLOT_HOOKS = frozenset(
    "_resource_apply_dense _resource_apply_sparse _create_slots _prepare _prepare_local _decayed_lr".split()
)


def restore(call: Call, kind: str, era: Era) -> bool:
    """Put the old hooks between the subclass and Keras's class. Says whether the subclass needs them."""
    cls = type(call.instance)
    own = list(filter(is_users, cls.__mro__[:-1]))
    names = {name for each in own for name in vars(each)}
    is_old = getattr(cls, "_is_legacy", False) or (era.is_old() and not era.follows("2.11"))
    may_be_old = is_old or (not era.follows("2.11") and not _TELLING.isdisjoint(names))
    if "update_step" in names or not may_be_old or names.isdisjoint({*_SLOT_HOOKS, "get_updates"}):
        return False
    if keras.backend.backend() != "tensorflow":
        raise Refusal(
            f"compat_shims: {cls.__name__} overrides hooks of {kind} that Keras 3 never calls, and that need "
            "TensorFlow as the backend. Override update_step(), or set KERAS_BACKEND=tensorflow."
        )
    call.note(f"Running {cls.__name__} through the hooks that it defines.")
    hooks = _hooks_for(names)
    if not issubclass(cls, hooks):
        root = next(each for each in reversed(own) if issubclass(each, keras.optimizers.Optimizer))
        at = next(at for at, base in enumerate(root.__bases__) if issubclass(base, keras.optimizers.Optimizer))
        root.__bases__ = (*root.__bases__[:at], hooks, *root.__bases__[at:])
    return True


def _hooks_for(names: Set[str]) -> type:
    from compat_shims._libraries.keras.optimizers.update_rules import described_steps, slot_hooks

    return described_steps.DescribedSteps if _SLOT_HOOKS.isdisjoint(names) else slot_hooks.BuiltInHooks
