"""Import statements that name what has moved."""

import ast
import re
from typing import Dict, Iterator, List, Optional, Tuple, Union

from compat_shims._engine.process import names
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Subject, Traced
from compat_shims._tools.rewriter import module_swaps, public_names, stand_ins, unused_names

Statement = Union[ast.Import, ast.ImportFrom]


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    by_statement: Dict[Statement, Dict[str, Traced]] = {}
    for traced in subject.traced:
        if isinstance(traced.use.node, (ast.Import, ast.ImportFrom)):
            by_statement.setdefault(traced.use.node, {})[traced.use.name] = traced
    for statement, imported in by_statement.items():
        with draft.attempt():
            prefix = f"{statement.module}." if isinstance(statement, ast.ImportFrom) else ""
            targets = [
                _target(subject, statement, alias, imported.get(prefix + alias.name)) for alias in statement.names
            ]
            if any(targets):
                yield [_rewritten(draft, statement, targets)]
            elif statement.names[0].name == "*" and statement.lineno in subject.reported:
                swapped = module_swaps.for_star_import(subject, *imported.values())
                yield [_module_replaced(draft, statement, swapped)] if swapped else []


def _target(subject: Subject, statement: Statement, alias: ast.alias, traced: Optional[Traced]) -> Optional[str]:
    if traced is None or traced.value is ABSENT or not traced.is_exact():
        return None
    if statement.lineno not in subject.reported and not names.is_module(traced.value):
        return None
    if not names.is_module(traced.value):
        found = public_names.of_step(subject, traced, len(traced.steps) - 1) if traced.is_patched() else []
        public = next((name for name in found if not name.startswith("builtins.")), None)
        is_used = not unused_names.is_unused(subject, alias.asname or alias.name)
        return (stand_ins.imported_name(subject, traced) if is_used else None) or public
    if isinstance(statement, ast.Import) and "." in alias.name and not alias.asname:
        return None
    return module_swaps.for_import(subject, traced, alias.asname or alias.name)


def _rewritten(draft: Draft, statement: Statement, targets: List[Optional[str]]) -> Edit:
    old_module = statement.module or "" if isinstance(statement, ast.ImportFrom) else ""
    rows: List[Tuple[str, str]] = []
    for alias, target in zip(statement.names, targets):
        module, name = old_module, alias.name
        if target:
            module, _, name = target.rpartition(".") if old_module else ("", "", target)
        bound = alias.asname or alias.name
        rows.append((module, name if bound == name and not alias.asname else f"{name} as {bound}"))
    written = [f"{alias.name} as {alias.asname}" if alias.asname else alias.name for alias in statement.names]
    if old_module and len({module for module, _ in rows}) == 1 and rows[0][0] and [name for _, name in rows] == written:
        return _module_replaced(draft, statement, rows[0][0])
    indent = draft.own_line_indent(statement)
    comments = re.findall(r"#[^\r\n]*", draft.text(statement))
    if comments and indent is None:
        draft.give_up()
    start = "lazy " if getattr(statement, "is_lazy", False) else ""
    lines = [
        start
        + (f"from {module} " if module else "")
        + "import "
        + ", ".join(name for each, name in rows if each == module)
        for module in dict.fromkeys(module for module, _ in rows)
    ]
    return draft.replacing(statement, ("; " if indent is None else draft.newline + indent).join(comments + lines))


def _module_replaced(draft: Draft, statement: Statement, module: str) -> Edit:
    match = re.compile(r"(?:lazy[\s\\]+)?from[\s\\]+([\w.]+)(?=[\s\\]+import)").match(
        draft.code, draft.span(statement)[0]
    )
    if match is None:
        draft.give_up()
    return Edit(match.start(1), match.end(1), module)
