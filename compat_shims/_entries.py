"""Further forms of catalog entry, which only the built-in catalog uses."""

from typing import Any, Callable, Container, Iterable, Mapping, NamedTuple, Optional, Tuple

from compat_shims._library import is_under
from compat_shims.shim import _Shim


class Namespace(_Shim):
    """A module that is gone or not there yet. It has the names of its `sources`, of which the first wins.

    A source is a module's dotted name, or `".module"` in `_fallbacks`, which gives the names in its `__all__`.
    """

    kind = "alias"

    def __init__(self, id: str, *sources: str, **common: Any) -> None:
        super().__init__(id, **common)
        self.sources = sources


class Scoped(_Shim):
    """An entry for every module under some prefixes, which are spelled in full.

    `names()` lists the names without importing the library, so that settings and tools can check an ID.
    """

    def __init__(
        self,
        id: str,
        *,
        under: Tuple[str, ...],
        excluding: Tuple[str, ...] = (),
        names: Callable[[], Iterable[str]] = tuple,
        **common: Any,
    ) -> None:
        super().__init__(id, **common)
        self.names = names
        self.under = under
        self.excluding = excluding

    def covers(self, name: str) -> bool:
        return is_under(name, self.under) and not is_under(name, self.excluding)

    def may_cover_names_in(self, module: str) -> bool:
        is_on_the_way = is_under(module, self.under) or any(each.startswith(module + ".") for each in self.under)
        return is_on_the_way and not is_under(module, self.excluding)


class Rule(Scoped):
    """Many missing names at once: `find(full_name)` makes the entry for one, or returns None if it knows none."""

    kind = "alias"

    def __init__(
        self,
        id: str,
        find: Callable[[str], Optional[_Shim]],
        **scope: Any,
    ) -> None:
        super().__init__(id, **scope)
        self.find = find


class Meaning(_Shim):
    """A module's attribute exists, but code from before `changed` gets `use` when it looks it up.

    With `for_newer_code`, it is code from `changed` on that gets `use`, on an installed version before it.
    `use` is a dotted name or an implementation.
    """

    kind = "adapt"

    def __init__(self, id: str, use: Any, *, changed: str, for_newer_code: bool = False, **common: Any) -> None:
        super().__init__(id, **common)
        self.use = use
        self.changed = changed
        self.for_newer_code = for_newer_code


class MeaningRule(Scoped):
    """Many meanings at once: `derive(module_name, module)` maps attributes to what code of the other era gets.

    A value that is a `functools.partial` is called for the real one on first use. `alike` has the full names of the
    functions that changed only their parameters, each with those that are stricter now about an input that is an array.
    """

    kind = "adapt"

    def __init__(
        self,
        id: str,
        derive: Any,
        *,
        changed: str,
        for_newer_code: bool = False,
        alike: Optional[Mapping[str, Tuple[str, ...]]] = None,
        **scope: Any,
    ) -> None:
        super().__init__(id, **scope)
        self.alike = alike or {}
        self.derive = derive
        self.changed = changed
        self.for_newer_code = for_newer_code


class Patch(_Shim):
    """Any other change, which `apply(change)` makes through a `Change`, on the installed `versions`.

    It runs once: just `before` or `after` a module executes, or by default when the library has loaded. With
    both `after` and `versions`, it waits for the import that brought the module in to end. With `per_file`, it runs for
    each file that imports the library, before that file uses it and again when more is known of it; `written_before`
    and `mentioning` keep that to files of an era or with a text. With `after_any_patch`, it waits until its library is
    loaded and the program has needed some other shim.
    """

    kind = "adapt"

    def __init__(
        self,
        id: str,
        apply: Any,
        *,
        before: Optional[str] = None,
        after: Optional[str] = None,
        per_file: bool = False,
        written_before: str = "",
        mentioning: str = "",
        after_any_patch: bool = False,
        versions: str = "",
        **common: Any,
    ) -> None:
        super().__init__(id, **common)
        self.apply = apply
        self.before = before
        self.after = after
        self.per_file = per_file
        self.written_before = written_before
        self.mentioning = mentioning
        self.after_any_patch = after_any_patch
        self.versions = versions


class Rescue(_Shim):
    """`finish(module, error)` completes a generated module whose execution failed, and says whether it did."""

    kind = "adapt"

    def __init__(self, id: str, finish: Any, *, changed: str, **common: Any) -> None:
        super().__init__(id, **common)
        self.finish = finish
        self.changed = changed


class Diagnosis(_Shim):
    """`examine(library, location)` says what is wrong with an installation, once something has failed."""

    kind = "explain"

    def __init__(self, id: str, examine: Any, **common: Any) -> None:
        super().__init__(id, **common)
        self.examine = examine


class Spelling:
    """Modules under `written` go by the names under `public`.

    With `also`, they keep their own name too, and take the other only if their files are in that package.
    """

    def __init__(self, written: str, public: str, *, also: bool = False) -> None:
        self.written = written
        self.public = public
        self.also = also


class Clue:
    """Syntax that dates a program: it was written `before` one release of `library`, or `since` one.

    What to look for:
    name            a use of this dotted name or of one below it
    attribute       this attribute of an object that the library made, or that the library `made_by` did
    keyword         only a call of the above with this keyword
    find            a function from a `Source` to pairs of line and description, for idioms. It is given each file
                    that uses the library, or with `mentioning`, each file of the program that has one of those words.
    versions        the installed versions on which to look at all

    What it weighs. It is proof, unless:
    is_hint         both ages accept it
    accepted_until  the installed version is before this one, and so still accepts it
    given, unless   the program lacks the one trait, or has the other; then it is nothing

    With `trait` it dates nothing itself, and gives the program that trait; with `if_sure`, only from a line that is
    sure to run.
    """

    def __init__(
        self,
        library: str,
        *,
        before: Optional[str] = None,
        since: Optional[str] = None,
        name: Optional[str] = None,
        attribute: Optional[str] = None,
        made_by: Optional[str] = None,
        keyword: Optional[str] = None,
        find: Any = None,
        mentioning: Tuple[str, ...] = (),
        versions: str = "",
        is_hint: bool = False,
        accepted_until: Optional[str] = None,
        given: str = "",
        unless: str = "",
        trait: str = "",
        if_sure: bool = False,
    ) -> None:
        self.library = library
        self.before = before
        self.since = since
        self.name = name
        self.attribute = attribute
        self.made_by = made_by or library
        self.keyword = keyword
        self.find = find
        self.mentioning = mentioning
        self.versions = versions
        self.is_hint = is_hint
        self.accepted_until = accepted_until
        self.given = given
        self.unless = unless
        self.trait = trait
        self.if_sure = if_sure


class Implication(NamedTuple):
    """What evidence about `source` says about `library`, because their releases go together.

    `convert(version, is_upper, traits)` gives the matching version, or None. What `is_weak` yields to any sign of
    newer code. A program with the trait `bundled_if` uses the copy inside `source`, so a pin of that wins.
    """

    source: str
    library: str
    convert: Callable[[str, bool, Container[str]], Optional[str]]
    is_hint: bool = False
    is_weak: bool = False
    bundled_if: str = ""


class Fit(NamedTuple):
    """These `versions` of a distribution work only with that `range` of another, though its metadata is silent."""

    distribution: str
    versions: str
    needs: str
    range: str
    symptom: str
