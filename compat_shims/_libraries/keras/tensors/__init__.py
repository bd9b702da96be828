"""In Keras 2 a Keras tensor could stand wherever a TensorFlow tensor could."""

import sys
from typing import Any

from compat_shims.shim import Fallback, Hazard, Patch, Rewrite
from compat_shims.toolkit import Change, NotApplicable

_PASSING_THROUGH = ("tensorflow.python.", "compat_shims.", "keras.src.legacy.backend")
_INTERFACE = f"{__name__}.tensor_interface:"
_IN_A_LAYER = "use keras.ops, or move the operation into a layer's call()"
_BY_LAYER = "go by the layer that makes the tensor"


def _register_dispatcher(change: Change) -> None:
    dispatch = sys.modules.get("tensorflow.python.util.dispatch")
    if dispatch is None or sys.modules["keras"].backend.backend() != "tensorflow":
        raise NotApplicable(change.shim.id)
    dispatcher = _Dispatcher(change, dispatch.OpDispatcher.NOT_SUPPORTED)
    dispatch._GLOBAL_DISPATCHERS.append(dispatcher)
    change.on_undo(lambda: dispatch._GLOBAL_DISPATCHERS.remove(dispatcher))


class _Dispatcher:
    """Steps in when a TensorFlow operation has refused a Keras tensor."""

    def __init__(self, change: Change, declined: Any) -> None:
        self.change = change
        self.declined = declined

    def handle(self, op: Any, args: Any, kwargs: Any) -> Any:
        from compat_shims._libraries.keras.tensors import op_arguments

        if not op_arguments.symbolic_in(args, kwargs) or _is_asked_by_keras():
            return self.declined
        from compat_shims._libraries.keras.tensors import op_layers

        self.change.note()
        return op_layers.apply(op, *args, **kwargs)


def _is_asked_by_keras() -> bool:
    """Keras 3 counts on the error, and has no use for a layer in the middle of its own code."""
    frame: Any = sys._getframe(1)
    while frame and frame.f_globals.get("__name__", "").startswith(_PASSING_THROUGH):
        frame = frame.f_back
    return bool(frame and frame.f_globals.get("__name__", "").startswith("keras.src."))


SHIMS = [
    Patch(
        "keras.KerasTensor.tensorflow_operations",
        _register_dispatcher,
        versions=">=3",
        reason="TensorFlow's operations no longer take Keras tensors, so each becomes a layer.",
        fix=_IN_A_LAYER,
        symptom="A KerasTensor cannot be used as input to a TensorFlow function",
    ),
    Patch(
        "keras.KerasTensor.tensor_interface",
        _INTERFACE + "install",
        versions=">=3",
        reason="A Keras tensor's shape is now a tuple, its dtype is a string, and it lost some operators.",
        fix="write list(x.shape), len(x.shape) or tf.as_dtype(x.dtype), and use keras.ops",
        symptom="'tuple' object has no attribute 'as_list'",
    ),
    *(
        Fallback("keras.KerasTensor." + name, _INTERFACE + use, removed="3.0", fix=fix, dates_code=False)
        for name, use, fix in [
            ("get_shape", "get_shape", "write .shape"),
            ("_keras_shape", "keras_shape", "write .shape"),
            ("set_shape", "set_shape", "use a Reshape layer"),
        ]
    ),
    Fallback(
        "keras.KerasTensor.op",
        f"{__name__}.graph_names:op",
        removed="3.0",
        fidelity="approximate",
        reason="It has only a name and a type, which is Placeholder for an input and Identity for any other tensor.",
        fix=_BY_LAYER,
        dates_code=False,
    ),
    Patch(
        "keras.KerasTensor.name",
        f"{__name__}.graph_names:install",
        per_file=True,
        mentioning=".output",
        versions=">=3",
        fidelity="approximate",
        reason="A tensor's name began with that of its layer. The operation's name after it is always Identity here.",
        fix=_BY_LAYER,
    ),
    Hazard("keras", f"{__name__}.ops_on_keras_tensors:find", ">=3"),
    Rewrite("keras", f"{__name__}.ops_on_keras_tensors:rewrites", ">=3", proves_before="3.0"),
    Rewrite("keras", f"{__name__}.shape_rewrites:rewrites", ">=3", proves_before="3.0"),
]
