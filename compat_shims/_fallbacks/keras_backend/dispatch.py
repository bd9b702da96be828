"""Steps in when a TensorFlow operation has refused a Keras tensor. It loads with Keras, so it stays light."""

import sys
from typing import Any

from compat_shims.toolkit import Call, Change, NotApplicable

_PASSING_THROUGH = ("tensorflow.python.", "compat_shims.", "keras.src.legacy.backend")


def register(change: Change) -> None:
    dispatch = sys.modules.get("tensorflow.python.util.dispatch")
    if dispatch is None or sys.modules["keras"].backend.backend() != "tensorflow":
        raise NotApplicable(change.shim.id)
    dispatcher = _Dispatcher(change, dispatch.OpDispatcher.NOT_SUPPORTED)
    dispatch._GLOBAL_DISPATCHERS.append(dispatcher)
    change.on_undo(lambda: dispatch._GLOBAL_DISPATCHERS.remove(dispatcher))


class _Dispatcher:
    def __init__(self, change: Change, declined: Any) -> None:
        self.change = change
        self.declined = declined

    def handle(self, op: Any, args: Any, kwargs: Any) -> Any:
        from compat_shims._fallbacks.keras_backend import arguments

        if not arguments.symbolic_in(args, kwargs) or _is_asked_by_keras():
            return self.declined
        from compat_shims._fallbacks.keras_backend import op_layers

        self.change.note()
        return op_layers.apply(op, *args, **kwargs)


def _is_asked_by_keras() -> bool:
    """Keras 3 counts on the error, and has no use for a layer in the middle of its own code."""
    frame: Any = sys._getframe(1)
    while frame and frame.f_globals.get("__name__", "").startswith(_PASSING_THROUGH):
        frame = frame.f_back
    return bool(frame and frame.f_globals.get("__name__", "").startswith("keras.src."))


def find_saved_class(call: Call) -> Any:
    if not any(isinstance(each, str) and each == __package__ + ".op_layers" for each in call.args):
        return call.proceed()
    from compat_shims._fallbacks.keras_backend import op_layers

    if call.args[0] not in op_layers.SAVED_CLASSES:
        return call.proceed()
    call.note()
    return getattr(op_layers, call.args[0])
