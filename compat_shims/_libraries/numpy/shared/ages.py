"""Which code was written for NumPy 1.

Reading every program that imports NumPy would cost too much. So code is old if it has needed a name that NumPy 2 lacks,
or if it is for a release of something else that never ran with NumPy 2.
"""

import sys
from types import FrameType
from typing import Any, Dict, Iterator, Optional, Tuple

from compat_shims.toolkit import Change, Code, NotApplicable, caller_code, eras_known, frame_code, kept, program_of

_FIRST_ON_NUMPY_2 = {
    "numpy": "2.0",
    "python": "3.9",
    "scipy": "1.13",
    "tensorflow": "2.18",
    "keras": "3.0",
    "jax": "0.4.26",
}
_DECISIVE = ("numpy", "tensorflow")


def why_old(code: Code) -> str:
    """The sentence that gives the evidence, or nothing for code that may be for NumPy 2."""
    eras = [era for era in eras_known(code, "numpy") if era.library.name in _FIRST_ON_NUMPY_2]
    # Keras 2 lives on beside a current TensorFlow, so that library's word comes before Keras's.
    for era in sorted(eras, key=lambda era: era.library.name not in _DECISIVE):
        first = _FIRST_ON_NUMPY_2[era.library.name]
        if era.precedes(first):
            return era.because()
        if era.library.name in _DECISIVE and era.follows(first):
            break
    return ""


class Verdicts(Dict[str, str]):
    """`why_old` by the file of a code object. What runs very often looks here first, and calls `decide` on a miss."""

    def decide(self, frame: FrameType) -> str:
        file = frame.f_code.co_filename
        # Dating may itself use NumPy.
        self[file] = ""
        verdict = self[file] = why_old(frame_code(frame))
        if file == "<string>":
            # Generated code of any age goes by this name.
            self.pop(file, None)
        return verdict

    def of(self, frame: FrameType) -> str:
        verdict = self.get(frame.f_code.co_filename)
        return self.decide(frame) if verdict is None else verdict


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


def note(change: Change) -> None:
    if change.shim.id not in kept(_Noted):
        change.note(because=why_old(caller_code("numpy")))
        kept(_Noted)[change.shim.id] = None
