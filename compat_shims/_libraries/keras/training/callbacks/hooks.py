"""A callback's own batch hooks, whose parameters could have any names."""

import inspect
from functools import partial
from typing import Any

from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims.toolkit import Call, is_running

# Keras 2 passes the logs by name only to the two hooks with no mode in their name.
_MODES = ("", "train_", "test_", "predict_") if is_running("keras", ">=3") else ("",)
_HOOKS = tuple(f"on_{mode}batch_{end}" for mode in _MODES for end in ("begin", "end"))


def logs_by_position(call: Call) -> None:
    call.proceed()
    for callback in call.instance.callbacks:
        for name in _HOOKS:
            hook = getattr(callback, name, None)
            if is_users(hook) and not _accepts(hook, 0, logs={}) and _accepts(hook, 0, {}):
                call.note()
                override(callback, name, partial(by_position, hook))


def _accepts(hook: Any, *args: Any, **kwargs: Any) -> bool:
    try:
        inspect.signature(hook).bind(*args, **kwargs)
    except (TypeError, ValueError):
        return False
    return True


def by_position(hook: Any, *args: Any, **kwargs: Any) -> Any:
    logs = [kwargs.pop("logs")] if "logs" in kwargs else []
    return hook(*args, *logs, **kwargs)
