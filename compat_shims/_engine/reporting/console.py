"""Getting records to the user: all of them to the logger, but only a readable few to the terminal."""

import atexit
import logging
import sys
from typing import Any, Iterator, List

from compat_shims._engine.process import state

LOGGER = logging.getLogger("compat_shims")
EXACT_PATCHES_SHOWN = 5
NAMES_IN_SUMMARY = 8


def warn(text: str) -> None:
    LOGGER.warning("compat_shims: %s", text)


def warn_routine(text: str, name: str) -> None:
    """Log an exact patch. After the first few, terminals get one line at exit for all the rest."""
    state.history.routine.append(name)
    if len(state.history.routine) <= EXACT_PATCHES_SHOWN:
        warn(text)
        return
    for handler in _terminal_handlers():
        handler.addFilter(_is_not_folded)
    LOGGER.warning("compat_shims: %s", text, extra={"compat_shims_folded": True})
    if len(state.history.routine) == EXACT_PATCHES_SHOWN + 1:
        _tell("further exact patches are not shown one by one; compat_shims.report() has them all.")
        atexit.register(_summarise)


def warn_loudly(text: str) -> None:
    """Log what must be seen even by a user who has silenced warnings."""
    bar = "!" * 78
    framed = f"\n{bar}\n{text}\n{bar}"
    warn(framed)
    if not _reaches_terminal():
        _write(framed)


def _summarise() -> None:
    folded = state.history.routine[EXACT_PATCHES_SHOWN:]
    more = ", ..." if len(folded) > NAMES_IN_SUMMARY else "."
    _tell(f"{len(folded)} more exact patches were used: {', '.join(folded[:NAMES_IN_SUMMARY])}{more}")


def _is_not_folded(record: logging.LogRecord) -> bool:
    return not hasattr(record, "compat_shims_folded")


def _terminal_handlers() -> Iterator[logging.Handler]:
    handlers = LOGGER.handlers + (logging.root.handlers if LOGGER.propagate else [])
    if not handlers and logging.lastResort:
        handlers = [logging.lastResort]
    for handler in handlers:
        # Some handlers only pass records on to one that they hold.
        holders: List[Any] = [handler, *(held for held in vars(handler).values() if isinstance(held, logging.Handler))]
        streams = [getattr(holder, "stream", None) for holder in holders]
        if any(stream in (sys.stderr, sys.stdout, sys.__stderr__, sys.__stdout__) for stream in streams if stream):
            yield handler


def _reaches_terminal() -> bool:
    enabled = LOGGER.isEnabledFor(logging.WARNING) and not LOGGER.disabled
    return enabled and any(handler.level <= logging.WARNING for handler in _terminal_handlers())


def _tell(text: str) -> None:
    if _reaches_terminal():
        _write(text)


def _write(text: str) -> None:
    # A program's own stand-in for the stream often has only `write` and `flush`.
    if sys.stderr is not None and not getattr(sys.stderr, "closed", False):
        print("compat_shims:", text, file=sys.stderr)
