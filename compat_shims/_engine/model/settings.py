"""The settings in force."""

from compat_shims._engine.model.library import is_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Iterable, Optional, Tuple

# The key in `eras` for the program's own files, as opposed to installed packages.
PROGRAM = "__main__"


class SettingError(ValueError):
    """A setting or ID that we do not know."""


class Settings:
    def __init__(
        self,
        only: "Optional[Tuple[str, ...]]",
        skip: "Tuple[str, ...]",
        strict: bool,
        eras: "Dict[str, str]",
        engine: "Optional[str]",
    ) -> None:
        self.only = only
        self.skip = skip
        self.strict = strict
        self.eras = eras
        self.engine = engine

    @property
    def arguments(self) -> "Dict[str, object]":
        """What makes `install()` choose the same in another process, whose environment may ask for strictness too."""
        return {
            "only": self.only,
            "skip": self.skip,
            "strict": self.strict or None,
            "eras": self.eras,
            "engine": self.engine,
        }

    def selects(self, *names: str) -> bool:
        """Whether to use the shim that goes by these full names."""
        if any(is_under(name, self.skip) for name in names):
            return False
        return self.only is None or any(is_under(name, self.only) for name in names)


def unknown(what: str, word: str, known: "Iterable[str]") -> SettingError:
    import difflib

    nearest = difflib.get_close_matches(word, sorted(known), n=1, cutoff=0)
    return SettingError(f"compat_shims: unknown {what} {word!r}. The nearest is {nearest[0]!r}.")
