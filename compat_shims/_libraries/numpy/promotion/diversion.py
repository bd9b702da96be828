"""A method of one of NumPy's types that takes another way for old code, and for what is computed on its behalf."""

import sys
from abc import ABC, abstractmethod
from functools import partial
from types import FrameType
from typing import Any, Callable, Optional

import numpy as np

from compat_shims._libraries.numpy.promotion import by_value
from compat_shims._libraries.numpy.shared import ages, go_betweens
from compat_shims._libraries.numpy.shared.call_sites import Relays
from compat_shims.toolkit import Change, kept


class _OldMethod(partial):  # type: ignore[type-arg]
    # AutoGraph leaves a function with this attribute alone.
    autograph_info__ = None


class Diversion(ABC):
    """The descriptor. All code in the process pays for `__get__`, so that does little before it lets modern code go."""

    def __init__(self, change: Change, real: Any) -> None:
        self.change, self.real, self.bind = change, real, real.__get__
        self.verdicts, self.relays = kept(ages.Verdicts), kept(Relays)
        self.old_files, self.modern_files = self.verdicts.old_files, self.verdicts.modern_files
        # Finalizers still compute while Python empties its modules, ours among them.
        self.get_frame, self.is_finalizing = sys._getframe, sys.is_finalizing

    def __get__(self, instance: Any, cls: Optional[type] = None) -> Any:
        try:
            frame = self.get_frame(1)
        except ValueError:
            # A thread that C has started may have no frame.
            return self.bind(instance, cls)
        file = frame.f_code.co_filename
        if file in self.modern_files or instance is None or self.is_finalizing():
            return self.bind(instance, cls)
        if file not in self.old_files:
            frame = go_betweens.behind(frame)
            if not self.verdicts.of(frame):
                return self.bind(instance, cls)
        return _OldMethod(self.as_before, frame, instance)

    @abstractmethod
    def as_before(self, __frame: FrameType, __instance: Any, *args: Any, **kwargs: Any) -> Any:
        """The method for old code."""

    def note(self, ufunc: str, result: Any, without_us: Callable[[], Any]) -> None:
        """A comparison always gives booleans, and nearly always the same ones, so it is logged only if they differ."""
        if ages.is_noted(self.change):
            return
        if ufunc in by_value.COMPARISONS:
            with np.errstate(all="ignore"):
                now = without_us()
            if now is result or np.array_equal(now, result):
                return
        ages.note(self.change)
