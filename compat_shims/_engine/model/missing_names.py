"""Entries for names that the installed version lacks."""

from typing import Any, Callable, Optional, Sequence, Union

from compat_shims._engine.model.entries import Implementation, Scoped, Shim


class Alias(Shim):
    """The thing exists under another name: the first of `to` that can be found."""

    kind = "alias"

    def __init__(self, id: str, to: Union[str, Sequence[str]], **common: Any) -> None:
        super().__init__(id, **common)
        self.to = (to,) if isinstance(to, str) else tuple(to)


class Fallback(Shim):
    """The thing is gone or not there yet, and `use` stands in for it.

    With `fidelity="placeholder"` and no `use`, the stand-in is a class that has no instances and raises if used.
    `build` is a function that makes the stand-in once. `settable` passes assignments on to a property.
    """

    kind = "fallback"

    def __init__(
        self, id: str, use: Any = None, *, build: Optional[Implementation] = None, settable: bool = False, **common: Any
    ) -> None:
        super().__init__(id, **common)
        if use is None and build is None and self.fidelity != "placeholder":
            raise ValueError(f"{id}: a Fallback needs something to use, or fidelity='placeholder'")
        self.use = use
        self.build = build
        self.settable = settable


class Explain(Shim):
    """Nothing honest can be supplied, so the error is given its cause and cure."""

    kind = "explain"

    def __init__(self, id: str, *, reason: str, fix: str, **common: Any) -> None:
        super().__init__(id, reason=reason, fix=fix, **common)


class Namespace(Shim):
    """A module that is gone or not there yet. It has the names of its `sources`, of which the first wins.

    A source is a module's dotted name, or `"package.module:"` for stand-ins, of which it gives those in `__all__`.
    """

    kind = "alias"

    def __init__(self, id: str, *sources: str, **common: Any) -> None:
        super().__init__(id, **common)
        self.sources = sources


class Rule(Scoped):
    """Many missing names at once: `find(full_name)` makes the entry for one, or returns None if it knows none."""

    kind = "alias"

    def __init__(
        self,
        id: str,
        find: Callable[[str], Optional[Shim]],
        **scope: Any,
    ) -> None:
        super().__init__(id, **scope)
        self.find = find


class Diagnosis(Shim):
    """`examine(library, location)` says what is wrong with an installation, once something has failed.

    Without `examine`, the library's files are compared with what its distribution installed.
    """

    kind = "explain"

    def __init__(self, id: str, examine: Optional[Implementation] = None, **common: Any) -> None:
        super().__init__(id, **common)
        self.examine = examine


FOR_MISSING_NAMES = (Alias, Fallback, Explain, Namespace)
