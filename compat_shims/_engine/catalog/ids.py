"""Checking the IDs that users write."""

from typing import Set

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model import settings
from compat_shims._engine.model.entries import Scoped
from compat_shims._engine.process import names, state


def checked(word: str) -> str:
    """The full name for an ID or a prefix of IDs."""
    if not isinstance(word, str):
        raise settings.SettingError(f"compat_shims: an ID is a string, not {word!r}.")
    known = _known()
    name = names.in_full(word.strip())
    if name not in known:
        raise settings.unknown("ID", word, known if name == word and "." in word else map(names.shortened, known))
    return name


@state.cached
def _known() -> Set[str]:
    registry.load_all()
    known = {names.full_name(shim) for shim in registry.all_shims()}
    known.update(name for rule in registry.entries(Scoped) for name in rule.names())
    return {prefix for name in known for prefix in names.prefixes(name)}
