"""Removed methods and attributes of objects. One of unknown class is matched only in code known to be old."""

import ast
import inspect
from typing import Any, Dict, Iterator, List, Optional, Set, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import SHIM, UNMENDABLE
from compat_shims._engine.patching.class_members import MissingMember
from compat_shims._engine.process import names, references, state, versions
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.reporting import log
from compat_shims._engine.review import objects, tracing
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax.bindings import chain
from compat_shims._engine.syntax.guards import last_name
from compat_shims.shim import Classes

_OF_BUILT_IN_TYPES = frozenset([*dir(str), *dir(list), *dir(dict)])


def find(subject: Subject) -> Iterator[Finding]:
    for attribute, nodes in subject.facts.attributes.items():
        if attribute in subject.facts.stored or attribute in _OF_BUILT_IN_TYPES:
            continue
        # Tracing an object is slow, and cannot lead to a library that the program never names.
        missing = [each for each in _missing_from_classes(attribute) if _may_meet(subject, each[1])]
        is_own_too = attribute in subject.facts.defined
        likely = next((step for _, step in missing if not is_own_too and _may_use(subject, step)), None)
        for node in nodes if missing else ():
            if (
                _is_of_import(subject, node)
                or subject.objects.is_foreign(node)
                or (is_own_too and not _is_inherited(subject, node))
                or _is_of_class_that_has_it(subject, node)
            ):
                continue
            step = next((step for member, step in missing if _is_known_to_lack(subject, node, member)), likely)
            if step is not None and step.shim is not None:
                library = names.library_of(step.shim)
                message = (
                    f"If this is {step.shim.id}: {library.title} {versions.installed(library)} lacks it"
                    f"{log.history(step.shim)}. {step.trouble or step.shim.reason}"
                )
                category = UNMENDABLE if step.value is ABSENT else SHIM
                yield subject.finding(node, category, "." + attribute, message, step.shim)


def surely_missing(subject: Subject, node: ast.AST) -> Optional[tracing.Step]:
    """What supplies an attribute, if the object is known to be of a class that lacks it."""
    if not isinstance(node, ast.Attribute) or node.attr in subject.facts.defined:
        return None
    for member, step in _missing_from_classes(node.attr):
        classes = subject.objects.classes(node.value)
        if _all_lack(classes, node.attr, member) and subject.objects.is_librarys(node):
            return step
    return None


def _may_meet(subject: Subject, step: tracing.Step) -> bool:
    return step.shim is not None and subject.may_meet(names.library_of(step.shim), "")


def _all_lack(classes: Set[Any], attribute: str, member: MissingMember) -> bool:
    return all(isinstance(cls, type) and inspect.getattr_static(cls, attribute, None) is member for cls in classes)


def _is_known_to_lack(subject: Subject, node: ast.Attribute, member: MissingMember) -> bool:
    # A program that names the attribute in a string is probing for it.
    if not subject.libraries or subject.program_mentions([f'"{node.attr}"', f"'{node.attr}'"]):
        return False
    classes = subject.objects.classes(node.value)
    for known in registry.entries(Classes):
        guess = references.load(known.guess)(subject, node.value) if known.guess and classes == {None} else None
        classes = {objects.value_of(guess)} if guess else classes
        classes = set(map(references.load(known.as_built), classes)) if known.as_built else classes
    return _all_lack(classes, node.attr, member)


def _is_inherited(subject: Subject, node: ast.Attribute) -> bool:
    return any(subject.objects.is_member(node, cls) for each in registry.entries(Classes) for cls in each.subclassed)


def _is_of_import(subject: Subject, node: ast.Attribute) -> bool:
    return any(each and each[0] != "." for each in subject.facts.scope.lookup((chain(node) or ("",))[0]) or ())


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


@state.cached
def _classes_with(attribute: str) -> List[str]:
    """Of the classes that the catalog knows."""
    found = ((name, each) for name in registry.children for each in names.peek_all(name) if isinstance(each, type))
    members = ((name, inspect.getattr_static(cls, attribute, ABSENT)) for name, cls in found)
    return [name for name, member in members if member is not ABSENT and not isinstance(member, MissingMember)]


@state.cached
def _missing_from_classes(attribute: str) -> List[Tuple[MissingMember, tracing.Step]]:
    found = []
    for parent in _owners_by_attribute().get(attribute, ()):
        for member in (vars(each).get(attribute) for each in names.peek_all(parent) if isinstance(each, type)):
            if isinstance(member, MissingMember):
                found.append((member, tracing.supplied_by_catalog([f"{parent}.{attribute}"])))
    return [(member, step) for member, step in found if step.shim is not None]


@state.cached
def _owners_by_attribute() -> Dict[str, List[str]]:
    owners: Dict[str, List[str]] = {}
    for parent, children in registry.children.items():
        for child in children:
            owners.setdefault(child, []).append(parent)
    return owners


def _may_use(subject: Subject, step: tracing.Step) -> bool:
    assert step.shim is not None
    library = names.library_of(step.shim)
    # Small libraries have no eras, and the names that they removed are distinctive.
    if library.on_demand is not None:
        return library in subject.libraries
    if "._" in step.shim.id and library not in subject.libraries:
        return False
    # In a file that works with another library, the object is more likely that one's.
    if library not in subject.libraries and any(each.is_dated for each in subject.libraries):
        return False
    era, removed = subject.era(library), step.shim.removed
    if removed is None:
        return library in subject.libraries and era.is_mismatched()
    return era.precedes(removed) or (
        library in subject.libraries and era.is_established() and era.is_unsure_of(removed)
    )
