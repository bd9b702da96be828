"""What the whole process shares: the settings, the libraries watched, the records and the journal for undo."""

from compat_shims._library import is_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Set, Tuple

    from compat_shims._library import Library
    from compat_shims._runtime.settings import Settings

# None while the package is switched off.
settings: "Optional[Settings]" = None
libraries: "Dict[str, Library]" = {}
libraries_by_root: "Dict[str, List[Library]]" = {}
generated_endings: "Tuple[str, ...]" = ()
records: "Dict[Tuple[str, ...], Dict[str, Any]]" = {}
used_ids: "Set[str]" = set()
undo_steps: "List[Callable[[], object]]" = []
irreversible: "List[str]" = []
# Emptied whenever the settings or the catalog change.
caches: "List[Any]" = []
# Libraries that have loaded and whose users' code is being dated.
dated_libraries: "List[Library]" = []

ABSENT: "Any" = object()


def add_library(library: "Library") -> None:
    global generated_endings
    generated_endings += library.generates
    libraries[library.name] = library
    for name in library.roots:
        libraries_by_root.setdefault(name.partition(".")[0], []).append(library)


def library_of(name: str) -> "Optional[Library]":
    """The library whose catalog answers for a dotted name."""
    for library in libraries_by_root.get(name.partition(".")[0], ()):
        if is_under(name, library.roots):
            return library
    return None


def new_cache() -> "Dict[Any, Any]":
    cache: Dict[Any, Any] = {}
    caches.append(cache)
    return cache


def clear_caches() -> None:
    for cache in caches:
        cache.clear()


def set_attribute(owner: object, name: str, value: object) -> None:
    """Set an attribute until `uninstall()`, which leaves it alone if someone else has replaced it since."""
    previous = vars(owner).get(name, ABSENT)
    setattr(owner, name, value)

    def undo() -> None:
        if vars(owner).get(name, ABSENT) is not value:
            return
        if previous is ABSENT:
            delattr(owner, name)
        else:
            setattr(owner, name, previous)

    undo_steps.append(undo)
