"""The owners of all state: `libraries` and `history` last as long as the process, and `session` until `uninstall()`."""

from compat_shims._engine.model.library import Libraries
from compat_shims._engine.process.journal import ABSENT, Journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Set, Tuple, TypeVar

    from compat_shims._engine.model.library import Library
    from compat_shims._engine.model.settings import Settings

    Part = TypeVar("Part")
    Function = TypeVar("Function", bound=Callable[..., Any])

__all__ = ["ABSENT", "answers", "cached", "history", "kept", "libraries", "library_of", "remembered", "session"]


class Tally:
    """What a terminal is told in sum, when the program ends."""

    def __init__(self) -> None:
        # The name of each exact patch, and the evidence of age that those which were not shown rest on.
        self.exact: List[str] = []
        self.evidence: Dict[str, None] = {}
        # The number of warnings and inexact patches, by their cause.
        self.by_kind: Dict[str, int] = {}
        self.is_summary_due = False


class History:
    """What `report()` gives, even after `uninstall()`."""

    def __init__(self) -> None:
        self.records: Dict[Tuple[str, ...], Dict[str, Any]] = {}
        self.tally = Tally()


class Session:
    """Each layer keeps its part in an object of its own class, which one of the functions below makes on first use."""

    def __init__(self) -> None:
        self.journal = Journal()
        self.remembered: Dict[Any, Any] = {}
        self.used_ids: Set[str] = set()
        self.restart()

    def restart(self) -> None:
        """Undo the patches, and drop all but what has been learned of the program."""
        # None while the package is switched off.
        self.settings: Optional[Settings] = None
        self.journal.undo()
        # Told the ID of each shim that is used for the first time.
        self.on_first_use: Optional[Callable[[str], None]] = None
        # Libraries that have loaded and whose users' code is being dated.
        self.dated_libraries: List[Library] = []
        # Told the name and the search path of each module that the finder otherwise leaves alone.
        self.on_other_import: Optional[Callable[[str, Any], None]] = None
        # Libraries that were imported only for another's sake, each with what wakes it when other code uses it.
        self.sleeping: Dict[Library, Callable[[], None]] = {}
        self.kept: Dict[Any, Any] = {}
        self.forget_answers()

    def forget_answers(self) -> None:
        self.answers: Dict[Any, Any] = {}
        # Loaded modules by each public name that is not their key in sys.modules.
        self.respelled: Dict[str, List[Any]] = {}

    def end(self) -> None:
        self.restart()
        self.remembered, self.used_ids = {}, set()

    def wake(self, library: "Library") -> None:
        """From here on, it is as if the library had been imported before us."""
        catch_up = self.sleeping.pop(library, None)
        if catch_up is not None:
            catch_up()


libraries = Libraries()
library_of = libraries.answering_for
history = History()
session = Session()


def remembered(kind: "Callable[[], Part]") -> "Part":
    """The one object of a class, until `uninstall()`."""
    return session.remembered[kind] if kind in session.remembered else session.remembered.setdefault(kind, kind())


def kept(kind: "Callable[[], Part]") -> "Part":
    """The one object of a class, until the patches are undone by `uninstall()` or by another `install()`."""
    return session.kept[kind] if kind in session.kept else session.kept.setdefault(kind, kind())


def answers(kind: "Callable[[], Part]") -> "Part":
    """The one object of a class, until the settings or the catalog change."""
    return session.answers[kind] if kind in session.answers else session.answers.setdefault(kind, kind())


def cached(function: "Function") -> "Function":
    """Keep a function's results until the settings or the catalog change."""

    def with_cache(*arguments: "Any") -> "Any":
        known, key = session.answers, (function, *arguments)
        return known[key] if key in known else known.setdefault(key, function(*arguments))

    return with_cache  # type: ignore[return-value]
