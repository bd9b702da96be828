"""From an ID, or a line of an error, to the catalog entries that concern it."""

import re
from typing import Iterator, List, Sequence

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.library import is_under
from compat_shims._engine.process import names
from compat_shims._tools.describing import every_shim
from compat_shims.shim import Adapt, Diagnosis, Explain, MeaningRule, Shim

_DOTTED = r"[A-Za-z_][\w.-]*"
_IN_MODULE = re.compile(rf"module '({_DOTTED})' has no attribute '(\w+)'")
_FROM_MODULE = re.compile(rf"cannot import name '(\w+)' from '({_DOTTED})'")
_OF_UNKNOWN_OWNER = re.compile(r"(?:has no attribute|cannot import name) '(\w+)'")
_NAMED = re.compile(rf"(?:No module named|KeyError:) '({_DOTTED})'|\b(\w+(?:\.\w+)+)")
_KEYWORD = re.compile(r"(?i)(?:keyword|argument).*?['`](\w+)['`]")


def is_id(text: str) -> bool:
    return re.fullmatch(_DOTTED, text) is not None


def entries_for(text: str) -> List[Shim]:
    """The answer of the most specific reading that has one."""
    shims = every_shim()
    readings = [_named(text, shims), _below(text, shims)] if is_id(text) else _readings(text, shims)
    found = list(dict.fromkeys(next(filter(None, readings), [])))
    supplied = {shim.id for shim in found if not isinstance(shim, Explain)}
    return [shim for shim in found if not (isinstance(shim, Explain) and shim.id in supplied)]


def _readings(text: str, shims: List[Shim]) -> Iterator[List[Shim]]:
    for owner, attribute in _IN_MODULE.findall(text):
        found = _named(f"{owner}.{attribute}", shims)
        # If current releases have the name, the installation may be at fault as well as its age.
        if found and not any(shim.removed for shim in found):
            found += _diagnoses(owner, shims)
        yield found
    for attribute, owner in _FROM_MODULE.findall(text):
        yield _named(f"{owner}.{attribute}", shims)
    for keyword in _KEYWORD.findall(text):
        adapts = [shim for shim in shims if isinstance(shim, Adapt) and keyword in (*shim.renamed, *shim.keywords)]
        yield _mentioned(adapts, text)
    yield [shim for shim in shims if shim.symptom and shim.symptom.lower() in text.lower()]
    for attribute in _OF_UNKNOWN_OWNER.findall(text):
        if not _IN_MODULE.search(text) and not _FROM_MODULE.search(text):
            yield _mentioned([shim for shim in shims if shim.id.endswith("." + attribute)], text, owner=True)
        else:
            yield [shim for module in re.findall(rf"'({_DOTTED})'", text) for shim in _diagnoses(module, shims)]
    for quoted, bare in _NAMED.findall(text) if not _OF_UNKNOWN_OWNER.search(text) else ():
        yield _named(quoted or bare, shims)


def _diagnoses(module: str, shims: List[Shim]) -> List[Shim]:
    return [shim for shim in shims if isinstance(shim, Diagnosis) and names.library_of(shim).name == module]


def _mentioned(shims: Sequence[Shim], text: str, owner: bool = False) -> List[Shim]:
    """Those whose function or class the text names, or else all."""
    words = set(re.findall(r"\w+", text))
    return [shim for shim in shims if words.intersection(_target(shim).split(".")[-2 if owner else -1 :][:1])] or list(
        shims
    )


def _target(shim: Shim) -> str:
    return names.in_full(shim.wraps if isinstance(shim, Adapt) else shim.id)


def _named(word: str, shims: List[Shim]) -> List[Shim]:
    """The entries for a name; failing that for the module that holds it."""
    spelled = names.public_names(names.in_full(word))
    for candidates in zip(*(names.prefixes(name)[::-1] for name in spelled)):
        found = [shim for name in candidates for shim in registry.declared_for(name)]
        if list(candidates) == spelled:
            found += [shim for shim in shims if names.full_name(shim) in spelled or _target(shim) in spelled]
            found += [
                rule
                for rule in registry.entries(MeaningRule)
                if not found and not set(rule.names()).isdisjoint(spelled)
            ]
        if found:
            return found
    return []


def _below(word: str, shims: List[Shim]) -> List[Shim]:
    return [shim for shim in shims if "." in word and is_under(names.full_name(shim), (names.in_full(word),))]
