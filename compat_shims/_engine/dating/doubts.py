"""Saying that the installed meaning is kept although the numbers may differ."""

from types import FrameType
from typing import Dict, Optional

from compat_shims._engine.dating.bounds import Bound
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.process import state
from compat_shims._engine.reporting import log


class _Reported(Dict[Optional[Bound], None]):
    """The suspects that have had their line."""


def report(
    era: Era, subject: str, changed: str, frame: Optional[FrameType] = None, shim: Optional[Shim] = None
) -> None:
    """Old code hears of each change that it may have missed. Code that may well be modern gets one line in all."""
    if era.is_established() or era.suspect not in state.answers(_Reported):
        log.warning(subject, era.doubt(subject, changed), frame, shim)
        state.answers(_Reported)[era.suspect] = None


def report_late(era: Era) -> None:
    log.warning(
        era.library.name,
        f"{era.because()} That could not be seen earlier, so what has already run had the installed version's "
        f"meanings, and the numbers may differ. To have the old ones from the start, put the comment "
        f"`# compat-shims: {era.requirement()}` in the script or the first cell.",
    )
