"""Getting records to the user: all of them to the logger, but only a readable few to the terminal."""

import atexit
import logging
import sys
from typing import Any, Iterator, List

from compat_shims._engine.process import state

LOGGER = logging.getLogger("compat_shims")
EXACT_PATCHES_SHOWN = 5
SHOWN_OF_A_KIND = 3
NAMES_IN_SUMMARY = 8
EVIDENCE_IN_SUMMARY = 2


def warn(text: str) -> None:
    LOGGER.warning("compat_shims: %s", text)


def warn_routine(text: str, name: str, because: str = "") -> None:
    """Log an exact patch, which asks nothing of the user. After the first few, terminals get them only in sum."""
    tally = state.history.tally
    tally.exact.append(name)
    if len(tally.exact) <= EXACT_PATCHES_SHOWN:
        warn(text)
        return
    if because:
        tally.evidence[because] = None
    if len(tally.exact) == EXACT_PATCHES_SHOWN + 1:
        _tell("Further exact patches are not shown one by one; compat_shims.report() has them all.")
    _fold(text)


def warn_of_kind(text: str, kind: str) -> None:
    """Log what needs a look. One cause can show in hundreds of places, of which terminals get the first few."""
    counts = state.history.tally.by_kind
    counts[kind] = counts.get(kind, 0) + 1
    if counts[kind] <= SHOWN_OF_A_KIND:
        warn(text)
        return
    if counts[kind] == SHOWN_OF_A_KIND + 1:
        _tell(f"Further records about {kind} are not shown one by one; compat_shims.report() has them all.")
    _fold(text)


def warn_loudly(text: str) -> None:
    """Log what must be seen even by a user who has silenced warnings."""
    bar = "!" * 78
    framed = f"\n{bar}\n{text}\n{bar}"
    warn(framed)
    if not _reaches_terminal():
        _write(framed)


def _fold(text: str) -> None:
    for handler in _terminal_handlers():
        handler.addFilter(_is_not_folded)
    LOGGER.warning("compat_shims: %s", text, extra={"compat_shims_folded": True})
    if not state.history.tally.is_summary_due:
        state.history.tally.is_summary_due = True
        atexit.register(lambda: _tell("\n  ".join(_summary())))


def _summary() -> Iterator[str]:
    tally = state.history.tally
    folded = tally.exact[EXACT_PATCHES_SHOWN:]
    if folded:
        yield f"{len(folded)} more exact patches were used: {_some(list(dict.fromkeys(folded)))}"
        yield from list(tally.evidence)[:EVIDENCE_IN_SUMMARY]
    if tally.by_kind:
        kinds = [kind if count == 1 else f"{kind} ({count} records)" for kind, count in tally.by_kind.items()]
        yield f"These may change the results, and are explained above: {_some(kinds)}"
    yield "`compat-shims run --report FILE` lists every record, with its lasting fix."


def _some(names: List[str]) -> str:
    return ", ".join(names[:NAMES_IN_SUMMARY]) + (", ..." if len(names) > NAMES_IN_SUMMARY else ".")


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
