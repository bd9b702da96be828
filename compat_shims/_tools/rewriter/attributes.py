"""Dotted names in expressions, where the same object has a name that needs no shim."""

import ast
from typing import Iterator, List, Optional

from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review import spelling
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


def _respelled(subject: Subject, draft: Draft, traced: Traced) -> Optional[List[Edit]]:
    patched = [index for index, step in enumerate(traced.steps) if step.is_patched()]
    if not patched or patched[-1] < traced.first_written or traced.steps[-1].value is ABSENT:
        return None
    for index in range(patched[-1], len(traced.steps)):
        targets = public_names.of_step(subject, traced, index)
        if targets:
            node = traced.use.node
            for _ in range(traced.use.name.count(".") - index):
                node = node.value
            root = (chain(node) or ("",))[0]
            text, imports = spelling.spell(subject, draft, targets, node, traced.use.scope, root)
            return [*imports, draft.replacing(node, text)]
    return None
