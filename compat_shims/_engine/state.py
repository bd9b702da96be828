"""What the whole process shares: the settings, the libraries watched, the records and the journal for undo."""

from compat_shims._engine.model.library import is_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Dict, List, Optional, Set, Tuple, TypeVar

    from compat_shims._engine.model.library import Library
    from compat_shims._engine.settings import Settings

    Part = TypeVar("Part")

# None while the package is switched off.
settings: "Optional[Settings]" = None
libraries: "Dict[str, Library]" = {}
libraries_by_root: "Dict[str, List[Library]]" = {}
names_by_short: "Dict[str, str]" = {}
generated_endings: "Tuple[str, ...]" = ()
inner_parts: "Set[str]" = set()
records: "Dict[Tuple[str, ...], Dict[str, Any]]" = {}
used_ids: "Set[str]" = set()
undo_steps: "List[Callable[[], object]]" = []
irreversible: "List[str]" = []
# Emptied whenever the settings or the catalog change.
caches: "List[Any]" = []
# Libraries that have loaded and whose users' code is being dated.
dated_libraries: "List[Library]" = []
# Libraries that were imported only for another's sake, and that no other code has used yet.
sleeping_libraries: "List[Library]" = []

parts: "Dict[Any, Any]" = {}

ABSENT: "Any" = object()


def add_library(library: "Library") -> None:
    global generated_endings
    generated_endings += library.generates
    inner_parts.update(library.inner_parts)
    libraries[library.name] = library
    if library.short:
        names_by_short[library.short] = library.name
    for name in library.roots:
        libraries_by_root.setdefault(name.partition(".")[0], []).append(library)


def is_under_a_library(name: str) -> bool:
    return name.partition(".")[0] in libraries_by_root


def library_of(name: str) -> "Optional[Library]":
    """The library whose catalog answers for a dotted name."""
    root = name.partition(".")[0]
    for library in libraries_by_root.get(root, ()):
        if root in library.roots or is_under(name, library.roots):
            return library
    return None


def new_cache() -> "Dict[Any, Any]":
    cache: Dict[Any, Any] = {}
    caches.append(cache)
    return cache


def kept(kind: "Callable[[], Part]") -> "Part":
    """The one object of a class, made on first use and dropped when the patches are undone."""
    return parts[kind] if kind in parts else parts.setdefault(kind, kind())


def clear_caches() -> None:
    for cache in caches:
        cache.clear()


def set_attribute(owner: object, name: str, value: object) -> None:
    """Set an attribute until `uninstall()`, which leaves it alone if someone else has replaced it since."""
    step = _Restoring(owner, name, value)
    setattr(owner, name, value)
    undo_steps.append(step)


class _Restoring:
    """A closure would leave the garbage collector six objects for each of a thousand patches."""

    __slots__ = ("name", "owner", "previous", "value")

    def __init__(self, owner: object, name: str, value: object) -> None:
        self.owner, self.name, self.value = owner, name, value
        self.previous = vars(owner).get(name, ABSENT)

    def __call__(self) -> None:
        if vars(self.owner).get(self.name, ABSENT) is not self.value:
            return
        if self.previous is ABSENT:
            delattr(self.owner, self.name)
        else:
            setattr(self.owner, self.name, self.previous)
