"""A module that hands TensorFlow on with a star import, so that others can write `tf_v1.estimator`."""

import sys
from typing import Any, Optional

from compat_shims._libraries.tensorflow.shared.missing import forwarder
from compat_shims.shim import Patch
from compat_shims.toolkit import Change, frame_code, require

_SOURCES = ("tensorflow", "tensorflow.compat.v1", "tensorflow.compat.v2")


def forward_missing_names(change: Change) -> None:
    facts = change.code.facts if change.code else None
    for source in _SOURCES:
        if facts is not None and source in facts.scope.star_imports:
            change.set_descriptor(require(source), "__all__", _Exports(change, source))


class _Exports:
    """A star import asks for `__all__`, which is the first that we see of the importing module's namespace."""

    def __init__(self, change: Change, source: str) -> None:
        self.change = change
        self.source = source

    def __get__(self, module: Any, cls: Optional[type] = None) -> Any:
        if module is None:
            return self
        frame = sys._getframe(1)
        importer = sys.modules.get(frame.f_globals.get("__name__", ""))
        facts = frame_code(frame).facts
        if importer and facts and self.source in facts.scope.star_imports and "__getattr__" not in vars(importer):
            self.change.set(importer, "__getattr__", forwarder(importer.__name__, self.source))
        if "__all__" not in vars(module):
            raise AttributeError("__all__")
        return vars(module)["__all__"]

    def __set__(self, module: Any, value: Any) -> None:
        vars(module)["__all__"] = value


SHIMS = [
    Patch(
        "tf.star_facades",
        forward_missing_names,
        mentioning="import *",
        per_file=True,
        versions=">=2.0",
        reason="A star import copies only the names that TensorFlow still has.",
        fix="import each name from where it is now",
    )
]
