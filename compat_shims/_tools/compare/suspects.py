"""The shims and known changes that bear on a difference. They are found by their words, so they are only leads."""

import re
from typing import Any, Dict, List, Set, Tuple

from compat_shims._engine.model.library import is_under
from compat_shims._engine.process import names, state, versions
from compat_shims._tools.compare.differences import Difference
from compat_shims._tools.compare.recordings import Recording
from compat_shims._tools.describing import every_shim
from compat_shims.shim import Shim

Suspect = Dict[str, Any]
_MOST = 3
# Words in the IDs of entries that can bear on any quantity of a role.
_TOPICS = {"log": "losses metrics", "result": "losses metrics", "weight": "trainable", "start": "load_weights"}


def of(difference: Difference, old: Recording, new: Recording) -> List[Suspect]:
    """Each has a `state`: its shim was `used`, `skipped` or `unused` here, or the run was `warned` about it."""
    words, topics = _subjects(difference)
    used = {each["id"] for each in new.log if each["event"] == "patched"}
    ranked: List[Tuple[int, Suspect]] = []
    for record in new.log:
        if record["event"] in ("warned", "failed"):
            score = 3 + 10 * len(words & _words(record["name"]))
            ranked.append((score, {"id": record["name"], "state": "warned", "reason": record["message"]}))
    skipped = state.session.settings.skip if state.session.settings else ()
    for shim in filter(_changes_a_meaning, every_shim()):
        named = 4 * len(words & _words(shim.id))
        if is_under(names.full_name(shim), skipped):
            score, status = 20 + named, "skipped"
        elif shim.id in used:
            score, status = named + len(words & _words(shim.reason)) + len(topics & _words(shim.id)), "used"
            score += 3 * (shim.fidelity != "exact")
        else:
            score, status = named * (is_silent(shim) and _changed_between(shim, old, new)), "unused"
        if score:
            ranked.append((score, {"id": shim.id, "state": status, "reason": shim.reason}))
    by_id = {suspect["id"]: suspect for _, suspect in sorted(ranked, key=lambda each: -each[0])}
    return list(by_id.values())[:_MOST]


def _subjects(difference: Difference) -> Tuple[Set[str], Set[str]]:
    """The words for what took part in it, and for what else might have."""
    if difference.input:
        return set(), set()
    if difference.layer:
        return _words(" ".join(each.about for each in difference.layer)), set()
    quantity = difference.pair and difference.pair[1]
    about = f"{difference.event.about} {quantity.about if quantity else ''}"
    return _words(about), _words(_TOPICS.get(quantity.role, "") if quantity else "")


def _words(text: str) -> Set[str]:
    return {word.replace("_", "").lower() for word in re.findall(r"\w+", text)}


def _changes_a_meaning(shim: Shim) -> bool:
    return bool(shim.reason) and (shim.kind == "adapt" or shim.fidelity == "approximate")


def is_silent(shim: Shim) -> bool:
    """Whether code may run without the shim, and compute something else."""
    mends_an_error = shim.symptom or any(getattr(shim, name, None) for name in ("keywords", "renamed"))
    return shim.kind == "adapt" and (getattr(shim, "silent", False) or not mends_an_error)


def _changed_between(shim: Shim, old: Recording, new: Recording) -> bool:
    library = names.library_of(shim).name
    release = getattr(shim, "changed", None) or getattr(shim, "written_before", "")
    if not release or library not in new.versions:
        return False
    # A library that came as a part of another has no version of its own.
    first, second = (versions.satisfies(each.versions.get(library, "0"), ">=" + release) for each in (old, new))
    return first != second
