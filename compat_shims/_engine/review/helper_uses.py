"""Writing a use of the helper module into a file: where that module lies, and how the file imports it."""

import ast
import os
import re
from typing import Dict, Iterator, List, Set, Tuple, Union

from compat_shims._engine.dating import modules
from compat_shims._engine.process import state
from compat_shims._engine.review.drafts import Draft, Edit
from compat_shims._engine.review.helper_module import HelperModule
from compat_shims._engine.review.pieces import Origin
from compat_shims._engine.review.programs import Programs
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax.bindings import Meanings, joined


class _Requests:
    def __init__(self) -> None:
        self.by_folder: Dict[str, HelperModule] = {}
        # For each file, what its rewrites have asked for. Not every rewrite is applied.
        self.by_file: Dict[str, Dict[Origin, Tuple[HelperModule, str]]] = {}


def spell_helper(subject: Subject, draft: Draft, piece: Union[str, Origin]) -> Tuple[str, List[Edit]]:
    """A definition of the catalog, given as `"package.module:name"`, as code; and the import that it may need."""
    module, _, name = dotted_name(subject, piece).rpartition(".")
    bound = module.rpartition(".")[2]
    meanings = subject.once(_meanings_of, bound)
    if meanings - {frozenset([module])} or (meanings and bound not in subject.facts.scope.bound):
        draft.give_up()
    package = module[: -len(bound)]
    statement = f"from {package.rstrip('.') or package} import {bound}" if package else f"import {bound}"
    return f"{bound}.{name}", [] if meanings else [subject.once(_after_imports, draft, statement)]


def call_helper_first(subject: Subject, draft: Draft, piece: str) -> List[Edit]:
    """A call of a function with no arguments, before the file uses any library."""
    function, imports = spell_helper(subject, draft, piece)
    return [*imports, _after_imports(subject, draft, function + "()")]


def dotted_name(subject: Subject, piece: Union[str, Origin]) -> str:
    """The name by which this file can import a piece, which may be a relative one."""
    origin = Origin(*piece.split(":")) if isinstance(piece, str) else piece
    folder, package = subject.once(_home)
    requests = state.kept(_Requests)
    if folder not in requests.by_folder:
        requests.by_folder[folder] = HelperModule(folder)
    helper = requests.by_folder[folder]
    name = helper.name_for(origin)
    requests.by_file.setdefault(subject.code.file, {})[origin] = helper, name
    return f"{joined(package, helper.name) if package else helper.name}.{name}"


def used_by(subject: Subject) -> Iterator[Tuple[HelperModule, Origin]]:
    """What a rewritten file has come to need."""
    document = subject.document
    imported = [name for name, _ in document.facts.imports]
    for origin, (helper, name) in state.kept(_Requests).by_file.get(subject.code.file, {}).items():
        dotted = f"{helper.name}.{name}"
        if re.search(re.escape(dotted) + r"\b", document.code) or any(each.endswith(dotted) for each in imported):
            yield helper, origin


def _meanings_of(subject: Subject, name: str) -> Set[Meanings]:
    return {scope.bound[name] for scope in subject.facts.scopes if name in scope.bound}


def _after_imports(subject: Subject, draft: Draft, text: str) -> Edit:
    """As late as it can be, since a program may set the environment up before it imports its libraries."""
    body: List[ast.stmt] = subject.facts.tree.body  # type: ignore[attr-defined]
    lines = [use.node.lineno for use in subject.uses if not isinstance(use.node, (ast.Import, ast.ImportFrom))]
    method_lines = [each.lineno for each in subject.facts.calls if subject.objects.is_librarys(each.func)]
    first = min(lines + method_lines, default=body[-1].lineno)
    earlier = [each for each in body if each.lineno <= first] or body[:1]
    imports = [each for each in earlier if isinstance(each, (ast.Import, ast.ImportFrom))]
    return draft.line_after(imports[-1], text) if imports else draft.line_before(earlier[-1], text)


def _home(subject: Subject) -> Tuple[str, str]:
    """The helper's folder, and the package that it is imported from, if any."""
    file = subject.code.file
    imports = _absolute_imports(subject.programs)
    own = {name.partition(".")[0] for name, _ in subject.facts.imports}
    tops = imports.tops_of.get(file) or {top for top in imports.tops if file.startswith(top + os.sep)}
    is_script = subject.is_script() and file not in imports.tops_of
    if is_script and "" not in own:
        tops = {top for top in tops if os.path.basename(top) in own}
    if tops and file not in tops:
        top = max(tops, key=len)
        return top, os.path.basename(top)
    package = modules.package_folder(file)
    if tops or package is None or (is_script and own.isdisjoint(["", os.path.basename(package)])):
        return os.path.dirname(file), ""
    if is_script:
        return package, os.path.basename(package)
    return package, "." * len(os.path.relpath(file, package).split(os.sep))


class _AbsoluteImports:
    """A top is the folder or file that the first part of an import names. An `__init__.py` alone does not show it."""

    def __init__(self, programs: Programs) -> None:
        self.tops_of: Dict[str, Set[str]] = {}
        for code in programs.codes:
            for name in {name for name, _ in code.facts.imports if name[0] != "."} if code.facts else ():
                found = programs.workspace.modules.find(code, name)
                if found is not None:
                    self._add(found.codes[-1].file, len(name.split(".")) - len(found.rest))
        self.tops = {top for tops in self.tops_of.values() for top in tops}

    def _add(self, file: str, parts: int) -> None:
        top = file
        for _ in range(parts - (os.path.basename(file) != "__init__.py")):
            top = os.path.dirname(top)
        self.tops_of.setdefault(file, set()).add(top)


@state.cached
def _absolute_imports(programs: Programs) -> _AbsoluteImports:
    return _AbsoluteImports(programs)
