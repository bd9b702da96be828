"""The four kinds of catalog entry, for use with `compat_shims.register` and the entry-point group.

An entry's ID is the dotted name that the code in need of it uses. Wherever an entry takes an implementation, that
is the object itself or a string `"package.module:name"`, which is imported on first use.
"""

from typing import Any, Mapping, Optional, Sequence, Union

__all__ = ["Adapt", "Alias", "Explain", "Fallback"]

_FIDELITIES = ("exact", "approximate", "placeholder")


class _Shim:
    """What every kind shares. Arguments with an underscore are for the built-in catalog alone.

    reason       what changed upstream; for anything not exact, also how our version differs
    fix          the lasting fix; by default it is derived from the rest
    added        the first release of the library that has the name
    removed      the first release that lacks it
    _library     whose versions these are, if not the library that the ID starts with
    _serves_own  serve the library's own modules as well
    _only_on     the installed versions on which a shim for a missing name is considered at all
    _symptom     the words of the error that users get without us, where that is not just a missing name
    _dates_code  whether using the name is evidence of the code's era
    """

    kind = ""

    def __init__(
        self,
        id: str,
        *,
        reason: str = "",
        fix: str = "",
        fidelity: str = "exact",
        added: Optional[str] = None,
        removed: Optional[str] = None,
        _library: Optional[str] = None,
        _serves_own: bool = False,
        _only_on: str = "",
        _symptom: str = "",
        _dates_code: bool = True,
    ) -> None:
        if not isinstance(id, str) or not all(map(str.isidentifier, id.replace("-", "_").split("."))):
            raise ValueError(f"a shim's ID is a dotted name such as 'library.old_name', not {id!r}")
        if fidelity not in _FIDELITIES:
            raise ValueError(f"{id}: fidelity is one of {', '.join(_FIDELITIES)}, not {fidelity!r}")
        if fidelity != "exact" and not reason:
            raise ValueError(f"{id}: a shim that is not exact needs a reason that says how it differs")
        self.id = id
        self.reason = reason
        self.fix = fix
        self.fidelity = fidelity
        self.added = added
        self.removed = removed
        self._library = _library
        self._serves_own = _serves_own
        self._only_on = _only_on
        self._symptom = _symptom
        self._dates_code = _dates_code

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r})"


class Alias(_Shim):
    """The thing exists under another name: the first of `to` that can be found."""

    kind = "alias"

    def __init__(self, id: str, to: Union[str, Sequence[str]], **common: Any) -> None:
        super().__init__(id, **common)
        self.to = (to,) if isinstance(to, str) else tuple(to)


class Fallback(_Shim):
    """The thing is gone or not there yet, and `use` stands in for it.

    With `fidelity="placeholder"` and no `use`, the stand-in is a class that has no instances and raises if used.
    `_build` is a function that makes the stand-in once. `_settable` passes assignments on to a property.
    """

    kind = "fallback"

    def __init__(self, id: str, use: Any = None, *, _build: Any = None, _settable: bool = False, **common: Any) -> None:
        super().__init__(id, **common)
        if use is None and _build is None and self.fidelity != "placeholder":
            raise ValueError(f"{id}: a Fallback needs something to use, or fidelity='placeholder'")
        self.use = use
        self._build = _build
        self._settable = _settable


class Adapt(_Shim):
    """The function, method or class exists, but its arguments or meaning changed in the release `changed`.

    renamed        old keywords and their new names
    use            a function that takes each call; see docs/extending.md
    versions       the installed versions to wrap, by default all from `changed` on
    _keywords      the old keywords that `use` deals with, so that the scanner can find such calls
    _silent        without us the call raises nothing, and computes something else
    _mentioning    the scanner reports a silent change only in a program that has one of these words
    _for_old_code  wrap only once code that may predate `changed` has been seen
    _armed_by      wrap only once the shim with this ID has been used
    """

    kind = "adapt"

    def __init__(
        self,
        id: str,
        use: Any = None,
        *,
        renamed: Optional[Mapping[str, str]] = None,
        changed: Optional[str] = None,
        versions: Optional[str] = None,
        _keywords: Sequence[str] = (),
        _silent: bool = False,
        _mentioning: Sequence[str] = (),
        _for_old_code: bool = False,
        _armed_by: Optional[str] = None,
        **common: Any,
    ) -> None:
        super().__init__(id, **common)
        if use is None and not renamed:
            raise ValueError(f"{id}: an Adapt needs a function to use, or renamed keywords")
        self.use = use
        self.renamed = dict(renamed or {})
        self.changed = changed
        self.versions = versions or (">=" + changed if changed else "")
        self._keywords = tuple(_keywords)
        self._silent = _silent
        self._mentioning = _mentioning
        self._for_old_code = _for_old_code
        self._armed_by = _armed_by


class Explain(_Shim):
    """Nothing honest can be supplied, so the error is given its cause and cure."""

    kind = "explain"

    def __init__(self, id: str, *, reason: str, fix: str, **common: Any) -> None:
        super().__init__(id, reason=reason, fix=fix, **common)
