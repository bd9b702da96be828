"""Reading the settings from the arguments of `install()` and from the environment."""

import os

from compat_shims._engine.model.settings import PROGRAM, SettingError, Settings, unknown
from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Dict, Iterable, Mapping, Optional, Tuple

VARIABLES = ("COMPAT_SHIMS", "COMPAT_SHIMS_SKIP", "COMPAT_SHIMS_ERAS", "COMPAT_SHIMS_ENGINE")
MODES = ("on", "off", "strict")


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
    engine: "Optional[str]",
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
        _engine(engine or os.environ.get("COMPAT_SHIMS_ENGINE", "").strip().lower() or None),
    )


def _engine(name: "Optional[str]") -> "Optional[str]":
    if name is not None and name not in state.libraries.engines():
        raise unknown(f"engine ({' or '.join(state.libraries.engines())})", str(name), state.libraries.engines())
    return name


def _ids(given: "Iterable[str]") -> "Tuple[str, ...]":
    words = given.replace(",", " ").split() if isinstance(given, str) else list(given)
    if not words:
        return ()
    from compat_shims._engine.catalog import ids

    return tuple(ids.checked(word) for word in words)


def _eras(given: "Mapping[str, str]", variable: str) -> "Dict[str, str]":
    if not hasattr(given, "items"):
        example = {"my_package": state.libraries.example_of_an_era()}
        raise SettingError(f"compat_shims: eras is a mapping such as {example}, not {given!r}.")
    eras: Dict[str, str] = {}
    for entry in filter(str.strip, variable.split(";")):
        package, _, era = entry.rpartition(":")
        package = package.strip() or PROGRAM
        eras[package] = (eras.get(package, "") + " " + era).strip()
    eras.update(given)
    if eras:
        from compat_shims._engine.dating import overrides

        overrides.check(eras)
    return eras
