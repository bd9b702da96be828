"""A catalog entry in words, for `explain`, `list` and the reference. No library is imported."""

from typing import Any, Dict, List, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.library import Library
from compat_shims._engine.model.missing_names import FOR_MISSING_NAMES
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.reporting import log
from compat_shims.shim import Adapt, Alias, Diagnosis, Explain, Fallback, Meaning, MeaningRule, Namespace, Rule, Shim

_installed = state.cached(versions.installed)


def every_shim() -> List[Shim]:
    registry.load_all()
    return sorted(registry.all_shims(), key=lambda shim: (names.library_of(shim).name.lower(), shim.id))


def describe(shim: Shim) -> Dict[str, Any]:
    library = names.library_of(shim)
    return {
        "id": shim.id,
        "kind": shim.kind,
        "fidelity": None if shim.kind == "explain" else shim.fidelity,
        "library": library.title,
        "releases": log.history(shim).strip(" ()") or getattr(shim, "versions", ""),
        "symptom": symptom(shim),
        "reason": shim.reason,
        "action": action(shim),
        "fix": log.lasting_fix(shim),
        "installed": _installed(library),
        "applies": _applies(shim, library),
    }


def symptom(shim: Shim) -> str:
    """Words from the error that a user gets without the shim."""
    parent, _, attribute = names.full_name(shim).rpartition(".")
    if shim.symptom or not isinstance(shim, FOR_MISSING_NAMES):
        return shim.symptom
    if isinstance(shim, Namespace):
        return f"No module named '{names.full_name(shim)}'"
    if names.full_name(shim) in names.library_of(shim).variables:
        return f"KeyError: '{attribute}'"
    return f"has no attribute '{attribute}'" if parent else f"No module named '{attribute}'"


def action(shim: Shim) -> str:
    if isinstance(shim, (Explain, Diagnosis)):
        return "Adds the cause and the cure to the error."
    if isinstance(shim, Alias):
        return f"Gives {' or '.join(names.shortened(each) for each in shim.to if ':' not in each) or 'our own'}."
    if isinstance(shim, Namespace):
        sources = [names.shortened(source) for source in shim.sources if ":" not in source]
        return f"Supplies the module{', from ' + ', '.join(sources) if sources else ''}."
    if isinstance(shim, Fallback):
        return "Gives a stand-in that raises if used." if shim.fidelity == "placeholder" else "Supplies our own."
    if isinstance(shim, Rule):
        return "Supplies a family of names."
    if isinstance(shim, (Meaning, MeaningRule)):
        return f"Gives {'newer' if shim.for_newer_code else 'older'} code the meaning that it was written for."
    if isinstance(shim, Adapt):
        keywords = [f"{old}= as {new}=" for old, new in shim.renamed.items()] + [each + "=" for each in shim.keywords]
        return f"Adapts the call{': ' + ', '.join(keywords) if keywords else ''}."
    return "Patches the library."


def _applies(shim: Shim, library: Library) -> bool:
    """Whether the installed version is one that the entry is for."""
    version: Optional[str] = _installed(library)
    if not version:
        return version is not None
    if not versions.satisfies(version, shim.only_on):
        return False
    changed = getattr(shim, "changed", None)
    if hasattr(shim, "versions") or changed:
        side = "<" if getattr(shim, "for_newer_code", False) else ">="
        return versions.satisfies(version, getattr(shim, "versions", f"{side}{changed}"))
    return versions.lacks(version, shim.added, shim.removed)
