"""Entries that tell what dates code."""

from typing import Callable, Container, NamedTuple, Optional, Tuple

from compat_shims._engine.model.entries import Implementation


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
        find: Optional[Implementation] = None,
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
