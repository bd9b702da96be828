"""Which code was written for NumPy 1.

Reading every program that imports NumPy would cost too much. So code is old if it has needed a name that NumPy 2 lacks,
or if it is for a framework's release that never ran on NumPy 2.
"""

from types import FrameType
from typing import Dict, Tuple

from compat_shims.toolkit import Change, Code, NotApplicable, caller_code, eras_known, frame_code, kept

_FIRST_ON_NUMPY_2 = {"numpy": "2.0", "tensorflow": "2.18", "keras": "3.0", "jax": "0.4.26"}


def why_old(code: Code) -> str:
    """The sentence that gives the evidence, or nothing for code that may be for NumPy 2."""
    for era in eras_known(code, "numpy"):
        first = _FIRST_ON_NUMPY_2.get(era.library.name)
        if first and era.precedes(first):
            return era.because()
        if era.library.name == "numpy" and era.follows("2.0"):
            break
    return ""


class Verdicts(Dict[str, str]):
    """`why_old` by the file of a code object. What runs very often looks here first, and calls `decide` on a miss."""

    def decide(self, frame: FrameType) -> str:
        file = frame.f_code.co_filename
        # Dating may itself use NumPy.
        self[file] = ""
        verdict = self[file] = why_old(frame_code(frame))
        return verdict

    def of(self, frame: FrameType) -> str:
        verdict = self.get(frame.f_code.co_filename)
        return self.decide(frame) if verdict is None else verdict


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


class _Noted(Dict[Tuple[str, str], None]):
    """What has been logged, since finding the caller takes too long for an inner loop."""


def note(change: Change, detail: str = "") -> None:
    if (change.shim.id, detail) not in kept(_Noted):
        change.note(detail, because=why_old(caller_code("numpy")))
        kept(_Noted)[change.shim.id, detail] = None
