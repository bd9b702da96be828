"""TensorFlow 1.14 puts each public module inside a wrapper that holds no names, and passes every lookup on.

The shims read a module's names from its `__dict__`, so as to wake no lookup hook. Here they would find none.
"""

from types import ModuleType
from typing import Any, Dict

from compat_shims.shim import Patch
from compat_shims.toolkit import Change


class _ShowsWhatItWraps(ModuleType):
    """Python's own lookups do not go through `__dict__`, so the wrapper still gives its warnings."""

    __slots__ = ()

    @property
    def __dict__(self) -> Dict[str, Any]:  # type: ignore[override]
        return vars(self._dw_wrapped_module)


def show_names(change: Change) -> None:
    wrapper = change.module.DeprecationWrapper
    # From 1.15 on this is a second name for another class.
    if wrapper.__name__ == "DeprecationWrapper":
        wrapper.__bases__ = (_ShowsWhatItWraps,)
        change.on_undo(lambda: setattr(wrapper, "__bases__", (ModuleType,)))


SHIMS = [
    Patch(
        "tf.module_wrappers",
        show_names,
        after="tensorflow.python.util.deprecation_wrapper",
        reason="TensorFlow 1.14 hides the names of its modules from the other shims.",
        fix='pip install "tensorflow>=1.15"',
    )
]
