"""The settings in force, from `install()` and the environment."""

import os

from compat_shims._engine.model.library import is_under

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Iterable, Mapping, Optional, Tuple

VARIABLES = ("COMPAT_SHIMS", "COMPAT_SHIMS_SKIP", "COMPAT_SHIMS_ERAS")
MODES = ("on", "off", "strict")
# The key in `eras` for the program's own files, as opposed to installed packages.
PROGRAM = "__main__"


class SettingError(ValueError):
    """A setting or ID that we do not know."""


class Settings:
    def __init__(
        self, only: "Optional[Tuple[str, ...]]", skip: "Tuple[str, ...]", strict: bool, eras: "Dict[str, str]"
    ) -> None:
        self.only = only
        self.skip = skip
        self.strict = strict
        self.eras = eras

    @property
    def arguments(self) -> "Dict[str, object]":
        """What makes `install()` choose the same in another process, whose environment may ask for strictness too."""
        return {"only": self.only, "skip": self.skip, "strict": self.strict or None, "eras": self.eras}

    def selects(self, *names: str) -> bool:
        """Whether to use the shim that goes by these full names."""
        if any(is_under(name, self.skip) for name in names):
            return False
        return self.only is None or any(is_under(name, self.only) for name in names)


def unknown(what: str, word: str, known: "Iterable[str]") -> SettingError:
    import difflib

    nearest = difflib.get_close_matches(word, sorted(known), n=1, cutoff=0)
    return SettingError(f"compat_shims: unknown {what} {word!r}. The nearest is {nearest[0]!r}.")


def mode() -> str:
    for variable in os.environ:
        if variable.startswith("COMPAT_SHIMS") and variable not in VARIABLES:
            raise unknown("environment variable", variable, VARIABLES)
    value = os.environ.get("COMPAT_SHIMS", "").strip().lower() or "on"
    if value not in MODES:
        raise unknown("COMPAT_SHIMS value (on, off or strict)", value, MODES)
    return value


def read(
    only: "Optional[Iterable[str]]",
    skip: "Optional[Iterable[str]]",
    strict: "Optional[bool]",
    eras: "Optional[Mapping[str, str]]",
) -> "Optional[Settings]":
    """The arguments joined with the environment, or None if that says off."""
    chosen_mode = mode()
    if chosen_mode == "off":
        return None
    if strict not in (None, True, False):
        raise SettingError(f"compat_shims: strict is True or False, not {strict!r}.")
    skipped = _ids(skip or ()) + _ids(os.environ.get("COMPAT_SHIMS_SKIP", ""))
    return Settings(
        None if only is None else _ids(only),
        skipped,
        chosen_mode == "strict" if strict is None else strict,
        _eras(eras or {}, os.environ.get("COMPAT_SHIMS_ERAS", "")),
    )


def _ids(given: "Iterable[str]") -> "Tuple[str, ...]":
    words = given.replace(",", " ").split() if isinstance(given, str) else list(given)
    if not words:
        return ()
    from compat_shims._engine import registry

    return tuple(registry.checked_id(word) for word in words)


def _eras(given: "Mapping[str, str]", variable: str) -> "Dict[str, str]":
    if not hasattr(given, "items"):
        raise SettingError(f"compat_shims: eras is a mapping such as {{'my_package': 'keras<2.3'}}, not {given!r}.")
    eras: Dict[str, str] = {}
    for entry in filter(str.strip, variable.split(";")):
        package, _, era = entry.rpartition(":")
        package = package.strip() or PROGRAM
        eras[package] = (eras.get(package, "") + " " + era).strip()
    eras.update(given)
    if eras:
        from compat_shims._engine.eras import overrides

        overrides.check(eras)
    return eras
