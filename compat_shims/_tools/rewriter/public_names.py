"""The public names under which the installed libraries offer an object, with no shim."""

import sys
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Dict, List, Optional

from compat_shims._engine.model.library import is_under
from compat_shims._engine.patching import wrapping
from compat_shims._engine.process import names, state
from compat_shims._engine.review import tracing
from compat_shims._engine.review.subjects import Subject, Traced

_DEEPEST = 6


def of_step(subject: Subject, traced: Traced, index: int) -> List[str]:
    """Names for what a use's first `index + 1` parts lead to, the likeliest first."""
    return subject.once(_of_step, traced.use.name, index)


def _of_step(subject: Subject, written: str, index: int) -> List[str]:
    steps = tracing.trace(written, subject.era)
    parts = written.split(".")[: index + 1]
    value = steps[index].value
    hinted = [
        ".".join([names.in_full(step.using), *parts[position + 1 :]])
        for position, step in enumerate(steps[: index + 1])
        if step.using
    ]
    roots = [*_roots(".".join(parts)), *(root for name in hinted for root in _roots(name))]
    indexed = [name for root in dict.fromkeys(roots) for name in _index(root).get(id(value), ())]
    indexed.sort(key=lambda name: (-_shared_ending(name.split("."), parts), name.count(".")))
    candidates = dict.fromkeys(each for name in hinted[::-1] + indexed for each in _spellings(name, written))
    return [name for name in candidates if _is_public(name) and leads_to(subject, name, value)]


def of_module(module: Any) -> List[str]:
    found = [name for name in names.of_module(module) if _is_public(name) and not name.startswith("compat_shims")]
    return [name for name in found if is_importable(name)]


def is_importable(name: str) -> bool:
    try:
        return not names.is_supplied(sys.modules.get(name)) and (name in sys.modules or find_spec(name) is not None)
    except ImportError:
        return False


def leads_to(subject: Subject, name: str, value: Any) -> bool:
    """Whether a name gives this very value, with or without the shims."""
    found = plain_value(subject, name)
    return found is not None and found.value is value


def plain_value(subject: Subject, name: str) -> Optional[tracing.Step]:
    steps = tracing.trace(name, subject.era)
    is_plain = len(steps) == name.count(".") + 1 and not any(step.is_patched() for step in steps)
    return steps[-1] if is_plain else None


def _roots(name: str) -> List[str]:
    """Where else to look: `keras` and `tensorflow.keras` each have names that the other lacks."""
    for spelling in state.libraries.spellings:
        if spelling.also and is_under(name, (spelling.written, spelling.public)):
            return sorted([spelling.written, spelling.public], key=lambda root: not is_under(name, (root,)))
    library = state.library_of(name)
    return [name.partition(".")[0]] if library and library.on_demand is None else []


def _spellings(name: str, written: str) -> List[str]:
    """The name under each of its library's roots, starting with the one that the code has used."""
    own, roots = _roots(name), _roots(written)
    return [root + name[len(own[0]) :] for root in roots] if own and own[0] in roots else [name]


def _is_public(name: str) -> bool:
    parts = name.split(".")
    return all(part.isidentifier() and part[0] != "_" for part in parts) and state.libraries.inner_parts.isdisjoint(
        parts
    )


def _shared_ending(one: List[str], other: List[str]) -> int:
    pairs = list(zip(reversed(one), reversed(other)))
    return next((count for count, (left, right) in enumerate(pairs) if left != right), len(pairs))


@state.cached
def _index(root: str) -> Dict[int, List[str]]:
    found: Dict[int, List[str]] = {}
    modules = [(root, import_module(root))] if is_importable(root) else []
    seen = set()
    for path, module in modules:
        for attribute, value in list(vars(module).items()):
            name = f"{path}.{attribute}"
            if not _is_public(name) or not (callable(value) or names.is_module(value)):
                continue
            found.setdefault(id(wrapping.unwrapped(value)), []).append(name)
            # A module that a library merely imports is no part of its interface.
            is_own = names.is_module(value) and name in names.of_module(value)
            if is_own and id(value) not in seen and name.count(".") < _DEEPEST:
                seen.add(id(value))
                modules.append((name, value))
    return found
