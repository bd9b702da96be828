"""Finding a real module that has everything a file takes from a shimmed one, with the same meanings."""

import ast
from collections import Counter
from typing import Dict, Iterator, List, Optional

from compat_shims._engine.process import state
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review.subjects import Subject, Traced
from compat_shims._engine.syntax.bindings import chain
from compat_shims._engine.syntax.facts import Use
from compat_shims._tools.rewriter import public_names


def for_import(subject: Subject, module: Traced, bound: str) -> Optional[str]:
    # A notebook may repeat one import in every cell.
    return subject.once(_for_import, module.use.name, bound, module.use.node.lineno in subject.reported)


def _for_import(subject: Subject, name: str, bound: str, is_reported: bool) -> Optional[str]:
    module = subject.once(_imports)[name]
    members = members_of(subject, module, bound)
    if members is None:
        return None
    if not members:
        return next(_sources(module), None) if module.is_patched() and is_reported else None
    library = state.library_of(module.use.name)
    patched = [
        each for each in members if each.is_patched() and (is_reported or each.use.node.lineno in subject.reported)
    ]
    # `np` and `collections` stay what every reader takes them for.
    if not patched or (library and library.on_demand is not None):
        return None
    return _first_with(subject, _homes(subject, patched[0], len(module.steps)), module, members)


def for_star_import(subject: Subject, module: Traced) -> Optional[str]:
    return subject.once(_for_star_import, module.use.name)


def _for_star_import(subject: Subject, name: str) -> Optional[str]:
    module = subject.once(_imports)[name]
    members = [
        each
        for each in subject.traced
        if subject.is_from_star(each.use)
        and each.use.name.startswith(module.use.name + ".")
        and each.steps[-1].value is not ABSENT
    ]
    is_movable = module.is_patched() and module.is_exact() and len(subject.program()) == 1
    return _first_with(subject, _sources(module), module, members) if is_movable else None


def _imports(subject: Subject) -> Dict[str, Traced]:
    """What a name is bound to, by an import or by an assignment."""
    imports = (each for each in subject.traced if isinstance(each.use.node, (ast.Import, ast.ImportFrom)))
    assigned = (each for each in subject.traced if isinstance(subject.parent_of(each.use.node), ast.Assign))
    return {each.use.name: each for each in (*assigned, *imports)}


def short_name(statement: Optional[ast.AST]) -> str:
    """The name that a plain assignment binds, and nothing for any other statement."""
    targets = statement.targets if isinstance(statement, ast.Assign) else []
    return targets[0].id if len(targets) == 1 and isinstance(targets[0], ast.Name) else ""


def members_of(subject: Subject, module: Traced, bound: str) -> Optional[List[Traced]]:
    """All that a file takes from a module, if that is the only use that anything makes of it."""
    members = subject.once(_members_by_root).get(bound, [])
    is_private = _is_only_read(subject, module, bound, members) and not is_passed_on(subject, bound)
    return members if is_private else None


def _members_by_root(subject: Subject) -> Dict[str, List[Traced]]:
    members: Dict[str, List[Traced]] = {}
    for each in subject.traced:
        members.setdefault(_root(each.use), []).append(each)
    return members


def _uses_by_root(subject: Subject) -> Dict[str, int]:
    return Counter(map(_root, subject.facts.uses))


def _root(use: Use) -> str:
    return (chain(use.node) or ("",))[0]


def _is_only_read(subject: Subject, module: Traced, bound: str, members: List[Traced]) -> bool:
    """A module that is probed, passed around or assigned to has to stay the module that it is."""
    return (
        len(members) == subject.once(_uses_by_root)[bound]
        and all(len(each.steps) > len(module.steps) for each in members)
        and not any(name.startswith(module.use.name + ".") for name in subject.facts.assigned)
    )


def is_passed_on(subject: Subject, bound: str) -> bool:
    """Whether another file of the program may get the module from this one."""
    others = [code.facts for code in subject.program() if code.file != subject.code.file and code.facts]
    imported = (name for facts in others for name, _ in facts.imports if not state.library_of(name))
    return any(bound in facts.unbound for facts in others) or any(name.endswith("." + bound) for name in imported)


def _sources(module: Traced) -> Iterator[str]:
    for source in getattr(module.value, "__sources__", [module.value]):
        yield from public_names.of_module(source)


def _homes(subject: Subject, member: Traced, depth: int) -> Iterator[str]:
    """The modules in which a member has its written name."""
    parts = member.use.name.split(".")
    for index in (len(member.steps) - 1, depth):
        ending = "." + ".".join(parts[depth : index + 1])
        found = public_names.of_step(subject, member, index)
        yield from (name[: -len(ending)] for name in found if name.endswith(ending))


def _first_with(subject: Subject, candidates: Iterator[str], module: Traced, members: List[Traced]) -> Optional[str]:
    def has(candidate: str, member: Traced) -> bool:
        written = member.use.name.split(".")[len(module.steps) : len(member.steps)]
        name = ".".join([candidate, *written])
        return member.is_exact() and public_names.leads_to(subject, name, member.steps[-1].value)

    importable = filter(public_names.is_importable, candidates)
    return next((candidate for candidate in importable if all(has(candidate, each) for each in members)), None)
