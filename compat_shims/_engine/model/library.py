"""What the engine has to know about a library before any of its shims are loaded."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, List, Optional, Set, Tuple

    _ByName = Dict[str, "Library"]
else:
    _ByName = dict


class Library:
    """One row of the catalog's index.

    name           its import name, which is also its name in an era such as `keras<2.3`
    catalog        the package whose files declare its shims
    short          the abbreviation that users write, accepted and shown in IDs
    packages       further packages that are part of it
    supplies       top-level modules that its catalog can supply
    on_demand      if given, only these modules are watched, and the catalog is not read until a name is missing
    class_modules  with `on_demand`, modules whose classes lack members; importing one reads the catalog
    base_classes   with `on_demand`, classes in those modules whose instances lack methods
    generates      endings of the names of modules that its compiler writes, for its Rescue entries
    variables      environment variables that its catalog can supply
    version        a fixed version, for what has no `__version__`
    version_at     where the loaded library keeps its version
    inner_module   the attribute by which its module wrappers hold the real module
    kept_current   other packages that always match the installed version, so that their code is never dated
    modern_since   the last release that changed much of what code computes; code for it or a later one is not old
    private        if given, the library sleeps while only those packages use it: its catalog is not read, and its
                   modules under this name are not watched
    wrapper_marks  attributes that make it leave our call wrappers alone
    special_names  names with two leading underscores that its modules may lack; all others are taken for Python's
    stands_in_for  the library whose place it can take; the `engine` setting chooses between the two

    For the tools:
    inner_parts    parts of dotted names that mark them as not public, so that `fix` never writes them
    quiet          environment variables that keep its import from printing, or from starting threads that spin
    does_without   slow packages that its import loads only if they are there, and that reading code has no use for
    released_with  distributions that a pin of this one has to cover too
    imports_alone  False if it can be imported only as a part of another library
    """

    def __init__(
        self,
        name: str,
        title: str,
        *,
        catalog: "Optional[str]" = None,
        distribution: "Optional[str]" = None,
        short: "Optional[str]" = None,
        packages: "Tuple[str, ...]" = (),
        supplies: "Tuple[str, ...]" = (),
        on_demand: "Optional[Tuple[str, ...]]" = None,
        class_modules: "Tuple[str, ...]" = (),
        base_classes: "Tuple[str, ...]" = (),
        generates: "Tuple[str, ...]" = (),
        variables: "Tuple[str, ...]" = (),
        version: "Optional[str]" = None,
        version_at: "Optional[str]" = None,
        inner_module: "Optional[str]" = None,
        kept_current: "Tuple[str, ...]" = (),
        modern_since: "Optional[str]" = None,
        private: "Optional[str]" = None,
        wrapper_marks: "Tuple[str, ...]" = (),
        special_names: "Tuple[str, ...]" = (),
        stands_in_for: "Optional[str]" = None,
        inner_parts: "Tuple[str, ...]" = (),
        quiet: "Optional[Dict[str, str]]" = None,
        does_without: "Tuple[str, ...]" = (),
        released_with: "Tuple[str, ...]" = (),
        imports_alone: bool = True,
    ) -> None:
        self.name = name
        self.title = title
        self.catalog = catalog
        self.distribution = distribution or name
        self.short = short
        self.packages = (name, *packages)
        self.supplies = supplies
        self.on_demand = on_demand
        self.class_modules = class_modules
        self.base_classes = base_classes
        self.generates = generates
        self.variables = variables
        self.roots = self.packages + supplies + variables
        self.version = version
        self.version_at = version_at or name + ".__version__"
        self.inner_module = inner_module
        self.kept_current = kept_current
        self.modern_since = modern_since
        self.private = private
        self.wrapper_marks = wrapper_marks
        self.special_names = ("__all__", "__path__", *special_names)
        self.stands_in_for = stands_in_for
        self.inner_parts = inner_parts
        self.quiet = quiet or {}
        self.does_without = does_without
        self.released_with = released_with
        self.imports_alone = imports_alone

    @property
    def is_dated(self) -> bool:
        """Whether code can have an era in it. The small libraries only lost names."""
        return self.on_demand is None and not self.generates

    def owns(self, module_name: str) -> bool:
        return is_under(module_name, self.packages)


class Spelling:
    """Modules under `written` go by the names under `public`.

    With `also`, they keep their own name too, and take the other only if their files are in that package.
    """

    def __init__(self, written: str, public: str, *, also: bool = False) -> None:
        self.written = written
        self.public = public
        self.also = also


class Libraries(_ByName):
    """The index, by import name."""

    def __init__(self) -> None:
        self.by_root: Dict[str, List[Library]] = {}
        self.names_by_short: Dict[str, str] = {}
        self.generated_endings: Tuple[str, ...] = ()
        self.inner_parts: Set[str] = set()
        # The longest first.
        self.spellings: List[Spelling] = []
        self.written_otherwise: Tuple[str, ...] = ()
        self.has_read_plugins = False
        # For each library whose place another has taken: its own version, and its modules by each of their names.
        self.displaced: Dict[Library, Tuple[str, Dict[str, List[Any]]]] = {}

    def add(self, library: Library) -> None:
        self[library.name] = library
        self.generated_endings += library.generates
        self.inner_parts.update(library.inner_parts)
        if library.short:
            self.names_by_short[library.short] = library.name
        for name in library.roots:
            self.by_root.setdefault(name.partition(".")[0], []).append(library)

    def add_spelling(self, spelling: Spelling) -> None:
        self.spellings = sorted([*self.spellings, spelling], key=lambda each: -len(each.written))
        self.written_otherwise += (spelling.written,)

    def engines(self) -> "List[str]":
        """The values of the `engine` setting."""
        pairs = [(self[each.stands_in_for], each) for each in self.values() if each.stands_in_for]
        return [library.distribution for pair in pairs for library in pair]

    def example_of_an_era(self) -> str:
        return next((f"{each.name}<{each.modern_since}" for each in self.values() if each.modern_since), "")

    def cover(self, name: str) -> bool:
        return name.partition(".")[0] in self.by_root

    def answering_for(self, name: str) -> "Optional[Library]":
        """The library whose catalog answers for a dotted name."""
        root = name.partition(".")[0]
        for library in self.by_root.get(root, ()):
            if root in library.roots or is_under(name, library.roots):
                return library
        return None


def is_under(name: str, prefixes: "Tuple[str, ...]") -> bool:
    """Whether a dotted name is one of the prefixes or lies below one."""
    if name.startswith(prefixes):
        for prefix in prefixes:
            if name.startswith(prefix) and name[len(prefix) : len(prefix) + 1] in ".":
                return True
    return False
