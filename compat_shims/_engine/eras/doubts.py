"""Saying that the installed meaning is kept although the numbers may differ."""

from types import FrameType
from typing import Dict, Optional

from compat_shims._engine import log, state
from compat_shims._engine.eras.bounds import Bound
from compat_shims._engine.eras.era import Era
from compat_shims.shim import Shim

_reported: Dict[Optional[Bound], None] = state.new_cache()


def report(
    era: Era, subject: str, changed: str, frame: Optional[FrameType] = None, shim: Optional[Shim] = None
) -> None:
    """Old code hears of each change that it may have missed. Code that may well be modern gets one line in all."""
    if era.is_established() or era.suspect not in _reported:
        log.warning(subject, era.doubt(subject, changed), frame, shim)
        _reported[era.suspect] = None


def report_late(era: Era) -> None:
    log.warning(
        era.library.name,
        f"{era.because()} That could not be seen earlier, so what has already run had the installed version's "
        f"meanings, and the numbers may differ. To have the old ones from the start, put the comment "
        f"`# compat-shims: {era.requirement()}` in the script or the first cell.",
    )
