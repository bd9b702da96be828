"""Import statements that name what has moved."""

import ast
import re
from itertools import groupby
from typing import Dict, Iterator, List, Optional, Tuple, Union

from compat_shims._runtime import names, state
from compat_shims._runtime.bindings import chain
from compat_shims._runtime.state import ABSENT
from compat_shims._tools.rewriter import public_names
from compat_shims._tools.rewriter.drafts import Draft, Edit
from compat_shims._tools.scanner.subjects import Subject, Traced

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
            elif statement.names[0].name == "*":
                yield from _star(subject, draft, statement, imported)


def _target(subject: Subject, statement: Statement, alias: ast.alias, traced: Optional[Traced]) -> Optional[str]:
    if traced is None or traced.value is ABSENT or not traced.is_exact():
        return None
    is_patched = any(step.is_patched() for step in traced.steps)
    if not names.is_module(traced.value):
        found = public_names.of_step(subject, traced, len(traced.steps) - 1) if is_patched else []
        return next((name for name in found if not name.startswith("builtins.")), None)
    if isinstance(statement, ast.Import) and "." in alias.name and not alias.asname:
        return None
    return _module_with(subject, alias.asname or alias.name, traced)


def _module_with(subject: Subject, bound: str, module: Traced) -> Optional[str]:
    """A real module that has everything the file takes from this one, with the same meanings."""
    depth = len(module.steps)
    every_use = [use for use in subject.facts.uses if (chain(use.node) or ("",))[0] == bound]
    members = [each for each in subject.traced if (chain(each.use.node) or ("",))[0] == bound]
    patched = [each for each in members if any(step.is_patched() for step in each.steps)]
    # A module that is probed, passed around or assigned to has to stay the module that it is.
    is_only_read = len(members) == len(every_use) and all(len(each.steps) > depth for each in members)
    if not is_only_read or any(name.startswith(module.use.name + ".") for name in subject.facts.assigned):
        return None
    others = [code.facts for code in subject.program() if code.file != subject.code.file and code.facts]
    if any(
        bound in facts.unbound
        or any(name.endswith(f".{bound}") and not state.library_of(name) for _, name in facts.imports)
        for facts in others
    ):
        return None
    if not members and any(step.is_patched() for step in module.steps):
        sources = getattr(module.value, "__sources__", [module.value])
        return next((name for source in sources for name in public_names.of_module(subject, source)), None)
    library = state.library_of(module.use.name)
    # `np` and `collections` stay what every reader takes them for.
    if not patched or (library and library.on_demand is not None) or not all(each.is_exact() for each in members):
        return None
    ending = _written_part(patched[0], depth)
    found = public_names.of_step(subject, patched[0], len(patched[0].steps) - 1)
    found += [
        name + ending[len(_written_part(patched[0], depth, 1)) :]
        for name in public_names.of_step(subject, patched[0], depth)
    ]
    for name in found:
        candidate = name[: -len(ending)]
        if name.endswith(ending) and public_names.is_importable(candidate):
            if all(
                public_names.leads_to(subject, candidate + _written_part(each, depth), each.steps[-1].value)
                for each in members
            ):
                return candidate
    return None


def _written_part(traced: Traced, depth: int, most: Optional[int] = None) -> str:
    return "".join("." + part for part in traced.use.name.split(".")[depth : len(traced.steps)][:most])


def _star(subject: Subject, draft: Draft, statement: Statement, imported: Dict[str, Traced]) -> Iterator[List[Edit]]:
    [module] = imported.values()
    used = [
        each
        for each in subject.traced
        if subject.is_from_star(each.use) and each.use.name.startswith(module.use.name + ".")
    ]
    sources = getattr(module.value, "__sources__", ())
    for name in public_names.of_module(subject, sources[0]) if len(sources) == 1 and module.is_exact() else ():
        present = [each for each in used if each.steps[-1].value is not ABSENT]
        depth = len(module.steps)
        if all(
            public_names.leads_to(subject, name + _written_part(each, depth), each.steps[-1].value) for each in present
        ):
            yield [_module_replaced(draft, statement, name)]
            return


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
    lines = [
        (f"from {module} " if module else "") + "import " + ", ".join(name for _, name in group)
        for module, group in groupby(
            sorted(rows, key=lambda row: [each for each, _ in rows].index(row[0])), lambda row: row[0]
        )
    ]
    return draft.replacing(statement, ("; " if indent is None else draft.newline + indent).join(comments + lines))


def _module_replaced(draft: Draft, statement: Statement, module: str) -> Edit:
    match = re.compile(r"from[\s\\]+([\w.]+)(?=[\s\\]+import)").match(draft.code, draft.span(statement)[0])
    if match is None:
        draft.give_up()
    return Edit(*match.span(1), module)
