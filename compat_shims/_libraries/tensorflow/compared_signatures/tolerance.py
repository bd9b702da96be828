"""An argument specification that also equals the one which its function had before it gained anything."""

import inspect
import sys
from functools import partial
from typing import Any, Dict, Optional, Set

from tensorflow.python.util import tf_inspect

from compat_shims.toolkit import Change, frame_code, kept

_NAME = "getfullargspec"


class _Files(Set[str]):
    """Those that read signatures through TensorFlow."""


def allow_additions(change: Change) -> None:
    assert change.code is not None
    if not kept(_Files):
        change.set_descriptor(tf_inspect, _NAME, _Reader(change))
    kept(_Files).add(change.code.file)


class _Reader:
    """TensorFlow reads signatures all the time, and gets its own function."""

    def __init__(self, change: Change) -> None:
        self.change = change

    def __get__(self, module: Any, cls: Optional[type] = None) -> Any:
        if module is None:
            return self
        real, frame = vars(module)[_NAME], sys._getframe(1)
        if frame.f_globals.get("__name__", "").startswith("tensorflow.") or frame_code(frame).file not in kept(_Files):
            return real
        return partial(_read, self.change, real)

    def __set__(self, module: Any, value: Any) -> None:
        vars(module)[_NAME] = value


def _read(change: Change, real: Any, obj: Any) -> Any:
    spec = real(obj)
    if not str(getattr(obj, "__module__", "")).startswith("tensorflow."):
        return spec
    tolerant = _Spec(*spec)
    vars(tolerant).update(change=change, function=obj)
    return tolerant


class _Spec(inspect.FullArgSpec):
    change: Change
    function: Any

    def __eq__(self, other: object) -> bool:
        if tuple(self) == other or not isinstance(other, inspect.FullArgSpec):
            return tuple(self) == other
        now, before = _defaults(self), _defaults(other)
        added = [*self.args[len(other.args) :], *self.kwonlyargs]
        is_same_call = (self.args[: len(other.args)], self.varargs, self.varkw) == other[:3] and not other.kwonlyargs
        # TensorFlow has turned some defaults into None, to read them from a setting.
        has_same_defaults = set(now) == {*before, *added} and all(now[name] in (None, before[name]) for name in before)
        if not (is_same_call and has_same_defaults):
            return False
        self.change.note()
        if now != before:
            # A decorator that copies the signature hands each default to the stand-in.
            signature = inspect.signature(self.function)
            known = [each for each in signature.parameters.values() if each.name not in added]
            known = [each.replace(default=before.get(each.name, each.default)) for each in known]
            self.change.set(self.function, "__signature__", signature.replace(parameters=known))
        return True

    def __ne__(self, other: object) -> bool:
        return not self == other


def _defaults(spec: inspect.FullArgSpec) -> Dict[str, Any]:
    by_position = zip(reversed(spec.args), reversed(spec.defaults or ()))
    return dict(by_position, **(spec.kwonlydefaults or {}))
