"""Imports and short names of something that is gone, where nothing reads them any more."""

import ast
import os
import re
from typing import Iterator, List, Set

from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Subject, Traced
from compat_shims._engine.syntax.facts import text_in
from compat_shims._tools.rewriter import module_swaps, public_names


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for traced in subject.traced:
        if traced.use.node.lineno in subject.reported and _is_gone(subject, traced):
            with draft.attempt():
                yield _without(subject, draft, traced)


def is_unused(subject: Subject, name: str) -> bool:
    is_exported = os.path.basename(subject.code.file) == "__init__.py" or module_swaps.is_passed_on(subject, name)
    return not is_exported and name not in subject.once(_names_read)


def _names_read(subject: Subject) -> Set[str]:
    """A text may be a name too, as in `__all__`, and so may a word in one of IPython's magics."""
    found = {mention[0] for mention in subject.facts.mentions} | {text_in(node) for node in subject.nodes}
    for written, parsed in zip(subject.document.code.splitlines(), subject.document.python.splitlines()):
        found.update(re.findall(r"\w+", written) if written != parsed else ())
    return found


def _is_gone(subject: Subject, traced: Traced) -> bool:
    """What has only moved is written with its new name."""
    last = traced.steps[-1]
    if last.value is ABSENT:
        return not last.needs
    return traced.is_patched() and not public_names.of_step(subject, traced, len(traced.steps) - 1)


def _without(subject: Subject, draft: Draft, traced: Traced) -> List[Edit]:
    node = traced.use.node
    if not isinstance(node, (ast.Import, ast.ImportFrom)):
        statement = subject.parent_of(node)
        name = module_swaps.short_name(statement)
        is_member = isinstance(traced.use.scope.node, ast.ClassDef)
        return [draft.removed(statement)] if name and not is_member and is_unused(subject, name) else []  # type: ignore[arg-type]
    prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
    alias = next((each for each in node.names if prefix + each.name == traced.use.name), None)
    if alias is None or "#" in draft.text(node):
        return []
    if not prefix and not alias.asname and "." in alias.name:
        return _as_its_package(subject, draft, node, alias.name)
    if not is_unused(subject, alias.asname or alias.name):
        return []
    kept = [f"{each.name} as {each.asname}" if each.asname else each.name for each in node.names if each is not alias]
    start = f"from {prefix[:-1]} import " if prefix else "import "
    return [draft.replacing(node, start + ", ".join(kept)) if kept else draft.removed(node)]


def _as_its_package(subject: Subject, draft: Draft, statement: ast.stmt, module: str) -> List[Edit]:
    """`import a.b` also binds `a`."""
    is_needed = any(use.name.startswith(module + ".") for use in subject.facts.uses)
    if is_needed or len(statement.names) > 1 or module_swaps.is_passed_on(subject, module.partition(".")[0]):  # type: ignore[attr-defined]
        return []
    return [draft.replacing(statement, "import " + module.partition(".")[0])]
