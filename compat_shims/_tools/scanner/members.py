"""Removed methods and attributes of objects. Their types are unknown, so only code known to be old is matched."""

import ast
import inspect
from functools import lru_cache
from typing import Dict, Iterator, List

from compat_shims._runtime import log, names, registry, versions
from compat_shims._runtime.bindings import chain
from compat_shims._runtime.class_members import MissingMember
from compat_shims._runtime.guards import last_name
from compat_shims._runtime.state import ABSENT
from compat_shims._tools.scanner import findings, tracing
from compat_shims._tools.scanner.findings import SHIM, UNMENDABLE, Finding
from compat_shims._tools.scanner.subjects import Subject

_OF_BUILT_IN_TYPES = frozenset([*dir(str), *dir(list), *dir(dict)])
_owners_by_attribute: Dict[str, List[str]] = {}


def find(subject: Subject) -> Iterator[Finding]:
    for attribute, nodes in subject.facts.attributes.items():
        if attribute in subject.facts.defined or attribute in _OF_BUILT_IN_TYPES:
            continue
        step = missing_member(subject, attribute)
        if step.shim is None:
            continue
        library = registry.library_of(step.shim)
        message = (
            f"If this is {step.shim.id}: {library.title} {versions.installed(library)} lacks it"
            f"{log.history(step.shim)}. {step.trouble or step.shim.reason}"
        )
        category = UNMENDABLE if step.value is ABSENT else SHIM
        for node in nodes:
            if not _is_of_import(subject, node) and not _is_of_class_that_has_it(subject, node):
                yield findings.at(subject.document, node, category, "." + attribute, message, step.shim)


def _is_of_import(subject: Subject, node: ast.Attribute) -> bool:
    return any(subject.facts.scope.lookup((chain(node) or ("",))[0]) or ())


def _is_of_class_that_has_it(subject: Subject, node: ast.Attribute) -> bool:
    """`model.get_weights` is not the one that metrics lost. The receiver's name or its assignment has to say so."""
    receiver = node.value
    while isinstance(receiver, (ast.Subscript, ast.Call)):
        receiver = receiver.value if isinstance(receiver, ast.Subscript) else receiver.func
    word = last_name(receiver).lower().rpartition("_")[2].rstrip("s")
    return any(
        word == name.rpartition(".")[2].lower() or subject.objects.is_instance(node.value, name)
        for name in _classes_with(node.attr)
    )


@lru_cache(maxsize=None)
def _classes_with(attribute: str) -> List[str]:
    """Of the classes that the catalog knows."""
    found = ((name, each) for name in registry.children for each in names.peek_all(name) if isinstance(each, type))
    members = ((name, inspect.getattr_static(cls, attribute, ABSENT)) for name, cls in found)
    return [name for name, member in members if member is not ABSENT and not isinstance(member, MissingMember)]


def missing_member(subject: Subject, attribute: str) -> tracing.Step:
    if not _owners_by_attribute:
        for parent, children in registry.children.items():
            for child in children:
                _owners_by_attribute.setdefault(child, []).append(parent)
    for parent in _owners_by_attribute.get(attribute, ()):
        classes = [each for each in names.peek_all(parent) if isinstance(each, type)]
        if any(isinstance(vars(each).get(attribute), MissingMember) for each in classes):
            step = tracing.supplied_by_catalog([f"{parent}.{attribute}"])
            if step.shim is not None and _may_use(subject, step):
                return step
    return tracing.Step(ABSENT)


def _may_use(subject: Subject, step: tracing.Step) -> bool:
    assert step.shim is not None
    library = registry.library_of(step.shim)
    # Small libraries have no eras, and the names that they removed are distinctive.
    if library.on_demand is not None:
        return library in subject.libraries
    if "._" in step.shim.id and library not in subject.libraries:
        return False
    era, removed = subject.era(library), step.shim.removed
    if removed is None:
        return library in subject.libraries and era.is_mismatched()
    return era.precedes(removed) or (library in subject.libraries and era.straddles(removed))
