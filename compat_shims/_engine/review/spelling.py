"""Writing a dotted name in terms of what a file has imported."""

import ast
import sys
from bisect import bisect_right
from typing import Dict, List, Optional, Sequence, Set, Tuple

from compat_shims._engine.model.library import is_under
from compat_shims._engine.process import names, state
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax.bindings import Scope, chain


def spell(
    subject: Subject, draft: Draft, targets: Sequence[str], at: ast.expr, scope: Scope, root: str = ""
) -> Tuple[str, List[Edit]]:
    """One of the targets as code, and the import that it may need. `root` is a name known to be bound there."""
    for name in [root, *_imported_before(subject, at, targets)]:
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
    line = min(subject.once(_first_import_line), latest.lineno if latest else subject.uses[0].node.lineno)
    index = bisect_right(subject.once(_statement_lines), line) - 1
    return _body(subject)[max(index, 0)]


def _body(subject: Subject) -> List[ast.stmt]:
    return subject.facts.tree.body  # type: ignore[attr-defined]


def _statement_lines(subject: Subject) -> List[int]:
    return [statement.lineno for statement in _body(subject)]


def _first_import_line(subject: Subject) -> int:
    lines = (use.node.lineno for use in subject.uses if isinstance(use.node, (ast.Import, ast.ImportFrom)))
    return min(lines, default=sys.maxsize)


def _handed_on(subject: Subject, at: ast.expr, root: str) -> Set[str]:
    """What the root of a use stands for, even where the file has it from another of the program's."""
    written, rest = chain(at) or ("", "")
    if written != root or not subject.code.is_borrowing:
        return set()
    return {name[: len(name) - len(rest)] for name in subject.once(_names_by_node).get(at, ())}


def _names_by_node(subject: Subject) -> Dict[ast.AST, List[str]]:
    found: Dict[ast.AST, List[str]] = {}
    for use in subject.uses:
        found.setdefault(use.node, []).append(use.name)
    return found


def _imported_before(subject: Subject, at: ast.expr, targets: Sequence[str]) -> List[str]:
    """The names from earlier top-level imports that may lead to one of the targets, in the order of those imports."""
    lines, by_meaning = subject.once(_top_imports), subject.once(_top_imports_by_meaning)
    found = [name for target in targets for prefix in names.prefixes(target) for name in by_meaning.get(prefix, ())]
    found.append((chain(at) or ("",))[0])
    return sorted((name for name in found if lines.get(name, at.lineno) < at.lineno), key=lines.__getitem__)


def _top_imports_by_meaning(subject: Subject) -> Dict[Optional[str], List[str]]:
    found: Dict[Optional[str], List[str]] = {}
    for name in subject.once(_top_imports):
        for meaning in subject.facts.scope.bound.get(name, ()):
            found.setdefault(meaning, []).append(name)
    return found


def _top_imports(subject: Subject) -> Dict[str, int]:
    """Each name that a top-level import binds, with the first line that does."""
    lines: Dict[str, int] = {}
    for statement in _body(subject):
        for alias in statement.names if isinstance(statement, (ast.Import, ast.ImportFrom)) else ():
            lines.setdefault(alias.asname or alias.name.partition(".")[0], statement.lineno)
    return lines


def _imported_modules(subject: Subject) -> Set[str]:
    return {name for name, _ in subject.facts.imports}


def _module_to_import(target: str) -> Optional[str]:
    """The standard library's packages, unlike the others, do not import their submodules."""
    library = state.library_of(target)
    module = target.rpartition(".")[0]
    return module if (library is None or library.version) and "." in module and names.peek_all(module) else None


def _submodule_import(subject: Subject, draft: Draft, target: str, at: ast.expr, scope: Scope) -> List[Edit]:
    module = _module_to_import(target)
    if module is None or module in subject.once(_imported_modules):
        return []
    package = module.partition(".")[0]
    if scope.lookup(package) not in (None, {package}):
        draft.give_up()
    return [draft.line_before(first_statement(subject, at), "import " + module)]
