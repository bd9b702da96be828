"""What the kinds of catalog entry share."""

from typing import Any, Callable, Iterable, Optional, Tuple, Union

from compat_shims._engine.model.library import is_under

# A function, or "package.module:name" for one that is imported on first use.
Implementation = Union[str, Callable[..., Any]]

_FIDELITIES = ("exact", "approximate", "placeholder")


class Shim:
    """What every kind shares.

    reason       what changed upstream; for anything not exact, also how our version differs
    fix          the lasting fix; by default it is derived from the rest
    added        the first release of the library that has the name
    removed      the first release that lacks it
    library      whose versions these are, if not the library that the ID starts with
    serves_own   serve the library's own modules as well
    only_on      the installed versions on which a shim for a missing name is considered at all
    symptom      the words of the error that users get without us, where that is not just a missing name
    dates_code   whether using the name is evidence of the code's era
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
        library: Optional[str] = None,
        serves_own: bool = False,
        only_on: str = "",
        symptom: str = "",
        dates_code: bool = True,
    ) -> None:
        if not isinstance(id, str) or ".." in f".{id}." or not id.replace("-", "_").replace(".", "_").isidentifier():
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
        self.library = library
        self.serves_own = serves_own
        self.only_on = only_on
        self.symptom = symptom
        self.dates_code = dates_code

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r})"


class Scoped(Shim):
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
