"""Calls whose arguments or results changed."""

import ast
import inspect
from functools import lru_cache
from typing import Any, FrozenSet, Iterator, List, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import SHIM, SILENT, UNMENDABLE
from compat_shims._engine.patching import wrapping
from compat_shims._engine.process import names, references, state
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Site, Subject
from compat_shims._engine.syntax.facts import is_spelled_out
from compat_shims.shim import Adapt, Clue


def find(subject: Subject) -> Iterator[Finding]:
    for site in subject.call_sites():
        passed = [keyword.arg for keyword in site.call.keywords if keyword.arg]
        site = site._replace(callee=_callee(subject, site)) if passed else site
        accepted = _keywords_of(site.callee) if passed else None
        for keyword in passed:
            shim = next((each for each in site.shims if keyword in each.renamed or keyword in each.keywords), None)
            name = f"{site.name}({keyword}=)"
            if shim is not None and _is_old_keyword(subject, shim, site, keyword):
                fix = f"write {shim.renamed[keyword]}=" if keyword in shim.renamed else ""
                category = SILENT if shim.silent else SHIM
                yield subject.finding(site.call, category, name, f"{name}: {shim.reason}", shim, fix)
            elif shim is None and accepted is not None and keyword not in accepted:
                message = f"{site.name} takes no {keyword}= here. There is no shim for it."
                yield subject.finding(site.call, UNMENDABLE, name, message)
        for shim in site.shims:
            if shim.silent and shim.changed and not shim.renamed and not shim.keywords:
                yield from _silent_change(subject, site, shim, shim.changed)


def named_parameters(callee: Any) -> FrozenSet[str]:
    signature = _signature(callee)
    return frozenset(signature.parameters if signature else ())


def _callee(subject: Subject, site: Site) -> Any:
    """For a method, the function that it is on every object that the call may be made on."""
    method = site.call.func
    if site.callee is not ABSENT or not isinstance(method, ast.Attribute):
        return site.callee
    classes = subject.objects.classes(method.value)
    members: List[Any] = [getattr(cls, method.attr, None) for cls in classes]
    functions = {inspect.unwrap(member) for member in members}
    function = functions.pop()
    if functions or not inspect.isfunction(function) or not subject.objects.is_only_librarys(method):
        return ABSENT
    # The entries were matched by the method's name alone, and another library may have a method of that name.
    library = state.library_of(function.__module__)
    return function if any(names.library_of(shim) is library for shim in site.shims) else ABSENT


def _is_old_keyword(subject: Subject, shim: Adapt, site: Site, keyword: str) -> bool:
    """A keyword that still exists matters only to code from before the change."""
    era = subject.era(names.library_of(shim))
    may_be_current = keyword in named_parameters(site.callee) or (site.callee is ABSENT and keyword not in shim.renamed)
    may_be_current = may_be_current or (not era.is_old() and _is_still_accepted(site, keyword))
    return era.is_established() and not era.follows(shim.changed or "0") or not may_be_current


def _is_still_accepted(site: Site, keyword: str) -> bool:
    """A function can take a keyword through `**kwargs`. The catalog then calls it a hint."""
    hints = (clue for clue in registry.entries(Clue) if clue.is_hint and clue.keyword == keyword and clue.name)
    return any(site.callee is value for clue in hints for value in names.peek_all(str(clue.name)))


def _silent_change(subject: Subject, site: Site, shim: Adapt, changed: str) -> Iterator[Finding]:
    era = subject.era(names.library_of(shim))
    may_predate = era.precedes(changed) or (era.is_established() and era.is_unsure_of(changed))
    if may_predate and subject.program_mentions(shim.mentioning or [""]) and _concerns(subject, site.call, shim):
        doubt = "" if era.precedes(changed) else f" It may be from either side of {changed}."
        message = f"{site.name}: {shim.reason} {era.because()}{doubt}"
        yield subject.finding(site.call, SILENT, site.name, message, shim)


def _concerns(subject: Subject, call: ast.Call, shim: Adapt) -> bool:
    return shim.concerns is None or not is_spelled_out(call) or references.load(shim.concerns)(subject, call)


def _keywords_of(callee: Any) -> Optional[FrozenSet[str]]:
    """None if any keyword might do."""
    signature = _signature(callee)
    if signature is None or any(each.kind == each.VAR_KEYWORD for each in signature.parameters.values()):
        return None
    return frozenset(signature.parameters)


def _signature(callee: Any) -> Optional[inspect.Signature]:
    # Built-in callables declare signatures that leave keywords out.
    function = wrapping.unwrapped(callee.__init__) if isinstance(callee, type) else callee  # type: ignore[misc]
    return _cached_signature(function) if inspect.isfunction(function) else None


@lru_cache(maxsize=None)
def _cached_signature(function: Any) -> Optional[inspect.Signature]:
    try:
        # A decorator may accept more than the function that it wraps.
        return inspect.signature(function, follow_wrapped=False)
    except (TypeError, ValueError):
        return None
