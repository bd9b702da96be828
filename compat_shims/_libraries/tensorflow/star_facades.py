"""A module that hands TensorFlow on with a star import, so that others can write `tf_v1.estimator`."""

import sys
from typing import Any, List

from compat_shims._libraries.tensorflow.shared.missing import forwarder
from compat_shims.shim import Patch
from compat_shims.toolkit import Change, frame_code, require

_SOURCE = "tensorflow.compat.v1"


def forward_missing_names(change: Change) -> None:
    facts = change.code.facts if change.code else None
    if facts is not None and _SOURCE in facts.scope.star_imports:
        source = require(_SOURCE)
        if hasattr(source, "__all__") and not isinstance(source.__all__, _Exports):
            exports = _Exports(source.__all__)
            exports.change = change
            change.set(source, "__all__", exports)


class _Exports(List[str]):
    """A star import reads `__all__` item by item, which is the first that we see of the importing module."""

    change: Change

    def __getitem__(self, index: Any) -> Any:
        importer = sys.modules.get(sys._getframe(1).f_globals.get("__name__", "")) if index == 0 else None
        if importer is not None and "__getattr__" not in vars(importer):
            facts = frame_code(sys._getframe(1)).facts
            if facts is not None and _SOURCE in facts.scope.star_imports:
                self.change.set(importer, "__getattr__", forwarder(importer.__name__, _SOURCE))
        return super().__getitem__(index)


SHIMS = [
    Patch(
        "tf.star_facades",
        forward_missing_names,
        mentioning="v1 import *",
        per_file=True,
        versions=">=2.16",
        reason="A star import copies only the names that TensorFlow still has.",
        fix="import each name from where it is now",
    )
]
