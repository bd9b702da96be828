"""A name that is bound to a module which only the shims have, as by `layers = library.removed.layers`."""

import ast
from typing import Iterator, List

from compat_shims._engine.process import names
from compat_shims._engine.review import spelling
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Subject, Traced
from compat_shims._tools.rewriter import module_swaps, public_names, stand_ins


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for module in subject.traced:
        if module.use.node.lineno in subject.reported and names.is_supplied(module.value) and module.is_exact():
            with draft.attempt():
                yield _dissolved(subject, draft, module)


def _dissolved(subject: Subject, draft: Draft, module: Traced) -> List[Edit]:
    """It becomes a real module, or else each of its members gets a name that does without it."""
    node = module.use.node
    statement = subject.parent_of(node)
    is_import = isinstance(node, (ast.Import, ast.ImportFrom))
    bound = _imported_as(module) if is_import else module_swaps.short_name(statement)
    if not bound or isinstance(module.use.scope.node, ast.ClassDef):
        return []
    real = module_swaps.for_import(subject, module, bound)
    if real:
        return [] if is_import else [draft.replacing(statement, f"import {real} as {bound}")]
    members = module_swaps.members_of(subject, module, bound) or []
    return list(dict.fromkeys(edit for member in members for edit in _respelled(subject, draft, member)))


def _imported_as(module: Traced) -> str:
    statement = module.use.node
    prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
    bound = (each.asname or each.name for each in statement.names if prefix + each.name == module.use.name)
    return next(bound, "")


def _respelled(subject: Subject, draft: Draft, member: Traced) -> List[Edit]:
    found = stand_ins.piece_for(subject, member)
    if found is not None:
        return stand_ins.replaced(subject, draft, member, *found) if found[0] >= member.first_written - 1 else []
    for index in range(member.first_written, len(member.steps)) if member.is_exact() else ():
        targets = public_names.of_step(subject, member, index)
        if targets and not any(step.is_patched() for step in member.steps[index + 1 :]):
            text, imports = spelling.spell(subject, draft, targets, member.node_at(index), member.use.scope)
            return [*imports, draft.replacing(member.node_at(index), text)]
    draft.give_up()
