"""Dotted names in expressions, where the same object has a name that needs no shim."""

import ast
from typing import Iterator, List, Optional

from compat_shims._engine.process import names
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review import installed, spelling
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Subject, Traced
from compat_shims._engine.syntax.bindings import chain
from compat_shims._tools.rewriter import public_names


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for traced in subject.meant():
        if not isinstance(traced.use.node, (ast.Import, ast.ImportFrom)) and traced.is_exact():
            with draft.attempt():
                edits = _respelled(subject, draft, traced)
                if edits:
                    yield edits


def into_other_packages(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """With these out of the way, one new import may serve all the other names of the library."""
    for traced in subject.meant():
        if not isinstance(traced.use.node, (ast.Import, ast.ImportFrom)) and traced.is_exact():
            if _has_left_its_library(traced):
                with draft.attempt():
                    yield _respelled(subject, draft, traced) or []


def _has_left_its_library(traced: Traced) -> bool:
    using = traced.steps[-1].using
    homes = installed.libraries_of(names.in_full(using)) if using else []
    is_elsewhere = bool(homes) and set(homes).isdisjoint(installed.libraries_of(traced.use.name))
    return is_elsewhere and any(names.is_supplied(step.value) for step in traced.steps[traced.first_written : -1])


def _respelled(subject: Subject, draft: Draft, traced: Traced) -> Optional[List[Edit]]:
    patched = [index for index, step in enumerate(traced.steps) if step.is_patched()]
    if not patched or patched[-1] < traced.first_written or traced.steps[-1].value is ABSENT:
        return None
    for index in range(patched[-1], len(traced.steps)):
        targets = public_names.of_step(subject, traced, index)
        if targets:
            node = traced.node_at(index)
            root = (chain(node) or ("",))[0]
            text, imports = spelling.spell(subject, draft, targets, node, traced.use.scope, root)
            return [*imports, draft.replacing(node, text)]
    return None
