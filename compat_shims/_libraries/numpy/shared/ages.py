"""Which code was written for NumPy 1.

Reading every program that imports NumPy would cost too much. So code is old if it has needed a name that NumPy 2 lacks,
if it is stated or pinned to be for NumPy 1, or if it is for a release of something else that never ran with NumPy 2.
"""

import re
import sys
import threading
from types import FrameType
from typing import Any, Dict, Hashable, Iterator, Optional, Set, Tuple

from compat_shims._libraries.numpy.shared.go_betweens import is_go_between
from compat_shims.toolkit import (
    Change,
    Code,
    Era,
    NotApplicable,
    Rank,
    caller_code,
    eras_known,
    frame_code,
    kept,
    program_of,
)

FIRST_ON_NUMPY_2 = {
    "numpy": "2.0",
    "python": "3.9",
    "scipy": "1.13",
    "tensorflow": "2.18",
    "keras": "3.0",
    "jax": "0.4.26",
}
_DECISIVE = ("numpy", "tensorflow")
_ONLY_IN_NUMPY_2 = (
    r"\b(?:np|numpy)\.(?:a(?:cos|sin|tan)h?|atan2|astype|bitwise_count|concat|cumulative_(?:sum|prod)|isdtype|matvec|pow"
    r"|matrix_transpose|permute_dims|strings|trapezoid|unique_(?:all|counts|inverse|values)|unstack|vecdot|vecmat)\b"
)


def why_old(code: Code) -> str:
    """The sentence that gives the evidence, or nothing for code that may be for NumPy 2."""
    eras = [era for era in eras_known(code, "numpy") if era.library.name in FIRST_ON_NUMPY_2]
    # Keras 2 lives on beside a current TensorFlow, so that library's word comes before Keras's.
    for era in sorted(eras, key=lambda era: era.library.name not in _DECISIVE):
        first = FIRST_ON_NUMPY_2[era.library.name]
        if era.precedes(first) and not _is_stale(era, code):
            return era.because()
        if era.library.name in _DECISIVE and era.follows(first):
            break
    return ""


def _is_stale(era: Era, code: Code) -> bool:
    """Whether it is a pin of NumPy 1, in a project whose file uses what only NumPy 2 has."""
    is_pinned = era.library.name == "numpy" and era.before is not None and era.before.rank == Rank.DECLARED
    return is_pinned and bool(re.search(_ONLY_IN_NUMPY_2, code.text))


class Verdicts:
    """`why_old` for running code, which is asked very often."""

    def __init__(self) -> None:
        # For a quick look. Neither has a file whose age depends on who runs it.
        self.old_files: Set[str] = set()
        self.modern_files: Set[str] = set()
        self._known: Dict[Hashable, str] = {}
        self._deciding = threading.local()

    def clear(self) -> None:
        self._known.clear()
        self.old_files.clear()
        self.modern_files.clear()

    def of(self, frame: FrameType) -> str:
        key: Hashable = frame.f_code.co_filename
        if key == "<string>":
            # Generated code of any age goes by this name.
            key = str(frame.f_globals.get("__file__")), str(frame.f_globals.get("__name__"))
        verdict = self._known.get(key)
        return self._decide(key, frame) if verdict is None else verdict

    def _decide(self, key: Hashable, frame: FrameType) -> str:
        # Dating may itself use NumPy.
        if getattr(self._deciding, "is_busy", False):
            return ""
        try:
            self._deciding.is_busy = True
            verdict = self._known[key] = why_old(frame_code(frame))
        except FileNotFoundError:
            # The working folder has gone, and with it the place of a file that has a relative name.
            return ""
        finally:
            self._deciding.is_busy = False
        if isinstance(key, str) and not is_go_between(frame):
            (self.old_files if verdict else self.modern_files).add(key)
        return verdict


def old_modules(change: Change) -> Iterator[Tuple[Code, Dict[str, Any]]]:
    """The old files of the program in question that have begun to run, each with its globals."""
    for code in program_of(change.code).codes if change.code else ():
        module = sys.modules.get(code.module)
        if getattr(module, "__dict__", {}).get("__file__") and why_old(code):
            yield code, vars(module)
    # A notebook's cell, a script that runpy runs and a program that nobody has read are found only on the stack.
    frame: Optional[FrameType] = sys._getframe(1)
    while frame is not None:
        if frame.f_code.co_name == "<module>" and kept(Verdicts).of(frame):
            yield frame_code(frame), frame.f_globals
        frame = frame.f_back


class _Started(Dict[str, None]):
    """The IDs of the patches that are in place."""


def start_once(change: Change) -> Verdicts:
    """For a `beside_old_code` patch: take in the news, and go on only the first time that the file is old."""
    verdicts = kept(Verdicts)
    verdicts.clear()
    if change.shim.id in kept(_Started) or change.code is None or not why_old(change.code):
        raise NotApplicable(change.shim.id)
    kept(_Started)[change.shim.id] = None
    return verdicts


class _Noted(Dict[str, None]):
    """What has been logged, since finding the caller takes too long for an inner loop."""


def is_noted(change: Change) -> bool:
    return change.shim.id in kept(_Noted)


def note(change: Change) -> None:
    if not is_noted(change):
        change.note(because=why_old(caller_code("numpy")))
        kept(_Noted)[change.shim.id] = None
