"""Writing a dotted name in terms of what a file has imported."""

import ast
from typing import Iterator, List, Optional, Sequence, Set, Tuple

from compat_shims._engine.model.library import is_under
from compat_shims._engine.process import names, state
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax.bindings import Scope, chain


def spell(
    subject: Subject, draft: Draft, targets: Sequence[str], at: ast.expr, scope: Scope, root: str = ""
) -> Tuple[str, List[Edit]]:
    """One of the targets as code, and the import that it may need. `root` is a name known to be bound there."""
    bound = [root, *_imported_before(subject, at.lineno)]
    for name in bound:
        meanings = _handed_on(subject, at, name) or scope.lookup(name) or ()
        meaning = next(iter(meanings)) if len(meanings) == 1 else None
        for target in targets:
            if meaning and is_under(target, (meaning,)):
                return name + target[len(meaning) :], _submodule_import(subject, draft, target, at, scope)
    for target in targets:
        package, _, rest = target.partition(".")
        if package == "builtins":
            if scope.lookup(rest) is None:
                return rest, []
        elif scope.lookup(package) is None:
            module = _module_to_import(target) or package
            return target, [draft.line_before(first_statement(subject, at), "import " + module)]
    draft.give_up()


def first_statement(subject: Subject, latest: Optional[ast.expr] = None) -> ast.stmt:
    """The first top-level statement that imports one of the catalog's libraries, or else holds `latest`."""
    lines = [use.node.lineno for use in subject.uses if isinstance(use.node, (ast.Import, ast.ImportFrom))]
    line = min(lines + [latest.lineno if latest else subject.uses[0].node.lineno])
    body: List[ast.stmt] = subject.facts.tree.body  # type: ignore[attr-defined]
    return [body[0], *(statement for statement in body if statement.lineno <= line)][-1]


def _handed_on(subject: Subject, at: ast.expr, root: str) -> Set[str]:
    """What the root of a use stands for, even where the file has it from another of the program's."""
    written, rest = chain(at) or ("", "")
    uses = (use for use in subject.uses if use.node is at) if written == root and subject.code.is_borrowing else ()
    return {use.name[: len(use.name) - len(rest)] for use in uses}


def _imported_before(subject: Subject, line: int) -> Iterator[str]:
    for statement in subject.facts.tree.body:  # type: ignore[attr-defined]
        if isinstance(statement, (ast.Import, ast.ImportFrom)) and statement.lineno < line:
            yield from (alias.asname or alias.name.partition(".")[0] for alias in statement.names)


def _module_to_import(target: str) -> Optional[str]:
    """The standard library's packages, unlike the others, do not import their submodules."""
    library = state.library_of(target)
    module = target.rpartition(".")[0]
    return module if (library is None or library.version) and "." in module and names.peek_all(module) else None


def _submodule_import(subject: Subject, draft: Draft, target: str, at: ast.expr, scope: Scope) -> List[Edit]:
    module = _module_to_import(target)
    if module is None or any(name == module for name, _ in subject.facts.imports):
        return []
    package = module.partition(".")[0]
    if scope.lookup(package) not in (None, {package}):
        draft.give_up()
    return [draft.line_before(first_statement(subject, at), "import " + module)]
