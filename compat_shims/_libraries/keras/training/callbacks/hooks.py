"""A callback's own batch hooks, whose parameters could have any names."""

import inspect
from functools import partial
from typing import Any

from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims.toolkit import Call

_HOOKS = tuple(f"on_{mode}batch_{end}" for mode in ("", "train_", "test_", "predict_") for end in ("begin", "end"))


def logs_by_position(call: Call) -> None:
    call.proceed()
    for callback in call.instance.callbacks:
        for name in _HOOKS:
            hook = getattr(callback, name, None)
            if inspect.isroutine(hook) and is_users(hook) and not _takes_logs(hook):
                call.note()
                override(callback, name, partial(by_position, hook))


def _takes_logs(hook: Any) -> bool:
    try:
        inspect.signature(hook).bind(0, logs={})
    except TypeError:
        return False
    return True


def by_position(hook: Any, batch: int, logs: Any = None) -> Any:
    return hook(batch, logs)
