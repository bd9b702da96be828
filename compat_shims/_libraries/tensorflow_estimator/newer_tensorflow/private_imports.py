"""Giving single modules of tensorflow-estimator other imports than the rest of the process gets."""

import builtins
import sys
from importlib import import_module
from types import ModuleType
from typing import Any, Callable

from compat_shims.toolkit import Change, NotApplicable, is_running

_TPU = "tensorflow.python.tpu"
_TPU_INTERNALS = ("session_support", "tpu_embedding", "tpu_embedding_gradient")


def give_keras_2(change: Change) -> None:
    _require_newer_tensorflow(change)
    from compat_shims._libraries.tensorflow_estimator.newer_tensorflow import keras_2_view

    if not keras_2_view.is_needed():
        raise NotApplicable(change.shim.id)
    change.note(f"Estimator alone gets Keras 2, from {keras_2_view.origin()}.")

    def load(name: str, fromlist: Any, real: Callable[[], Any]) -> Any:
        return keras_2_view.tensorflow_view() if name == "tensorflow" and not fromlist else real()

    _intercept(change, load)


def defer_tpu_internals(change: Change) -> None:
    _require_newer_tensorflow(change)

    def load(name: str, fromlist: Any, real: Callable[[], Any]) -> Any:
        parent, _, child = name.rpartition(".")
        wants_module = name == _TPU and fromlist and fromlist[0] in _TPU_INTERNALS
        if not (wants_module or (parent == _TPU and child in _TPU_INTERNALS)):
            return real()
        try:
            import_module(f"{name}.{fromlist[0]}" if wants_module else name)
        except ImportError:
            change.note()
            return _Absent(name)
        return real()

    _intercept(change, load)


class _Absent(ModuleType):
    """A module whose members can be imported and tested for, and raise if used."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        full_name = f"{self.__name__}.{name}"
        if name in _TPU_INTERNALS:
            return _Absent(full_name)

        def refuse(*args: Any, **kwargs: Any) -> Any:
            raise NotImplementedError(
                f"compat_shims: TPUEstimator needs {full_name} here, which this TensorFlow lacks. Pass use_tpu=False, "
                'or pip install "tensorflow<2.16"'
            )

        return type(name, (), {"__new__": refuse})


def _require_newer_tensorflow(change: Change) -> None:
    if "tensorflow" not in sys.modules:
        import_module("tensorflow")
    if not is_running("tensorflow", ">=2.16"):
        raise NotApplicable(change.shim.id)


def _intercept(change: Change, load: Callable[[str, Any, Callable[[], Any]], Any]) -> None:
    """Classes are defined as the module runs, so this has to be in place before its first line."""

    def __import__(name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0) -> Any:
        return load(name, fromlist, lambda: builtins.__import__(name, globals, locals, fromlist, level))

    vars(sys.modules[getattr(change.shim, "before", None) or ""])["__builtins__"] = {
        **vars(builtins),
        "__import__": __import__,
    }
    change.irreversible("tensorflow-estimator stays as it was loaded.")
