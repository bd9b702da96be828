"""Dating files that are not running. Each file that nothing imports is taken to be started, as a program of its own."""

import ast
import os
import re
from functools import lru_cache
from typing import Dict, List, Sequence, Set, Tuple

from compat_shims._engine.dating import evidence, modules
from compat_shims._engine.dating.bounds import Rank
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.declared import projects
from compat_shims._engine.dating.declared.projects import Declared
from compat_shims._engine.dating.era import Era
from compat_shims._engine.dating.program import Program
from compat_shims._engine.dating.workspace import Workspace
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import state, versions
from compat_shims._engine.process.versions import release
from compat_shims._engine.review.documents import Document, WrittenFile
from compat_shims._engine.syntax.guards import last_name

# Calls that a module makes only to set itself up.
_SETS_UP = re.compile(r"DEFINE_\w+|get_?[lL]ogger|namedtuple|TypeVar|compile|dirname|abspath|join|append|insert|use")
_TEST_FILE = re.compile(r"test_.*|.*_test\.py|conftest\.py")


class Programs:
    def __init__(self, documents: Sequence[Document], roots: Sequence[str]) -> None:
        self._roots = [os.path.abspath(root) for root in roots if os.path.isdir(root)]
        self._codes = {file: Code.parsed(file, each.python, each.facts) for each, file in _files(documents).items()}
        self._documents = dict(zip(self._codes.values(), documents))
        self._code_of = dict(zip(documents, self._codes.values()))
        self.workspace = Workspace(self._code_at, lambda code: self._folders(os.path.dirname(code.file)))
        self.workspace.modules.promised.update(self._codes)
        self._folders = lru_cache(maxsize=None)(self._import_path)
        self.answers: Dict[object, bool] = {}
        self._declared: Dict[Code, Declared] = {}
        self._assigned: Dict[int, Tuple[str, ...]] = {}
        self._eras: Dict[Tuple[Code, Library], Era] = {}
        self._groups: Dict[Code, List[Code]] = {}
        self._imported: Dict[Code, None] = {}
        self._programs: Dict[Code, List[Program]] = {}
        self._suites: Dict[object, Program] = {}
        self._follow_imports()

    def start(self) -> None:
        """Find what each program can run."""
        starts = [code for code in self._documents if code not in self._imported or code.outline.has_main_block]
        for code in starts:
            self._start(code)
        # These import only each other, or are imported by code that never runs.
        for code in self._documents:
            if code not in self._programs:
                self._start(code)

    @property
    def codes(self) -> List[Code]:
        """The documents, and the files that they import."""
        return list(self._groups)

    @property
    def only_imported(self) -> List[Code]:
        """The files that are not among the documents, and that one of the programs loads."""
        return [code for code in self._groups if code not in self._documents and code in self._programs]

    def has_module_named(self, name: str) -> bool:
        """Whether a document could be imported by this name, from some folder that the program puts on its path."""
        return name in _parts_of_paths(self)

    def code(self, document: Document) -> Code:
        return self._code_of[document]

    def related(self, code: Code) -> List[Code]:
        """The files that are joined to this one by imports, in either direction."""
        return self._groups[code]

    def holding(self, code: Code) -> List[Program]:
        """The programs that a file is part of."""
        return self._programs[code]

    def assigned(self, code: Code) -> Tuple[str, ...]:
        """The names in libraries that any related file assigns to."""
        group = self._groups[code]
        if id(group) not in self._assigned:
            self._assigned[id(group)] = tuple(name for each in group if each.facts for name in each.facts.assigned)
        return self._assigned[id(group)]

    def may_use(self, code: Code, library: Library) -> bool:
        """Whether any related file may."""
        key = (library, id(self._groups[code]))
        if key not in self.answers:
            self.answers[key] = any(each.may_use(library) for each in self._groups[code])
        return self.answers[key]

    def mentions(self, code: Code, word: str) -> bool:
        """Whether any related file does."""
        key = (word, id(self._groups[code]))
        if key not in self.answers:
            self.answers[key] = any(each.mentions(word) for each in self._groups[code])
        return self.answers[key]

    def era(self, code: Code, library: Library) -> Era:
        if (code, library) not in self._eras:
            self._eras[code, library] = self._common_era(code, library)
        return self._eras[code, library]

    def deciding(self, code: Code, library: Library) -> Program:
        """Of the programs that hold a file, the one that takes it to be newest."""
        programs = self._programs[code]
        # Trying a module out in its own `__main__` block may show nothing of what its users show.
        telling = [each for each in programs if each.scripts != [code] or each.era_of(code, library).accepted]
        return max(telling or programs, key=lambda each: _newness(each.era_of(code, library)))

    def _common_era(self, code: Code, library: Library) -> Era:
        """Where programs of different ages share a file, the older age is only suspected."""
        newest = self.deciding(code, library).era_of(code, library)
        oldest = min((each.era_of(code, library) for each in self._programs[code]), key=_newness)
        if newest.may_be_old() or oldest.before is None or not oldest.is_old():
            return newest
        shared = Era(library, newest.bounds, oldest.traits)
        shared.suspect = oldest.before._replace(rank=Rank.HINT)
        return shared

    def _code_at(self, file: str) -> Code:
        if file not in self._codes:
            self._codes[file] = Code(file)
            self._codes[file].is_installed = False
        return self._codes[file]

    def _import_path(self, folder: str) -> List[str]:
        """The script that starts a file may be beside it or in any folder above."""
        package = modules.package_folder(os.path.join(folder, "__init__.py"))
        folders = [os.path.dirname(package) if package else folder]
        while any(folders[-1].startswith(root + os.sep) for root in self._roots):
            folders.append(os.path.dirname(folders[-1]))
        return list(dict.fromkeys([*folders, folder, *self._roots]))

    def _follow_imports(self) -> None:
        pending = list(self._documents)
        self._groups = {code: [code] for code in pending}
        for code in pending:
            package = modules.package_folder(code.file)
            inside = os.path.join(package, "") if package else ()
            folders = self._folders(os.path.dirname(code.file))
            code.import_path = [folder for folder in folders if not os.path.join(folder, "").startswith(inside)]
            self.workspace.include(code)
            names = dict.fromkeys(name for name, _ in code.facts.imports) if code.facts else code.outline.body.imports
            for found in filter(None, (self.workspace.modules.find(code, name) for name in names)):
                for imported in found.codes:
                    if imported not in self._groups:
                        self._groups[imported] = [imported]
                        pending.append(imported)
                    if imported is not code:
                        self._imported[imported] = None
                    # Programs that share only the module which `fix` wrote are still apart.
                    if not imported.is_helper:
                        self._join(code, imported)

    def _join(self, one: Code, other: Code) -> None:
        smaller, larger = sorted((self._groups[one], self._groups[other]), key=len)
        if smaller is not larger:
            larger.extend(smaller)
            self._groups.update(dict.fromkeys(smaller, larger))

    def _start(self, code: Code) -> None:
        is_test = bool(_TEST_FILE.fullmatch(os.path.basename(code.file)))
        program = self._suite_for(code) if is_test else Program(self.workspace, self._declared_for)
        known = len(program.reach.codes)
        document = self._documents[code]
        is_script = (document.is_notebook and document.whole is document) or _is_script(code)
        if is_script:
            code.module = "__main__"
            program.add_script(code)
        if is_test or not is_script:
            program.add_library(code)
        for each in program.codes[known:]:
            self._programs.setdefault(each, []).append(program)

    def _suite_for(self, test: Code) -> Program:
        """Tests run together, in one process. Those that are old themselves are kept from ageing the rest."""
        libraries = (each for each in state.libraries.values() if each.is_dated and versions.loaded(each))
        signs = (
            evidence.signs_in(test, library, self.workspace.origins) for library in libraries if test.may_use(library)
        )
        is_old = any(sign.bound.is_upper for by_unit in signs for each in by_unit.values() for sign in each)
        key = (id(self._groups[test]), self._declared_for(test), is_old)
        return self._suites.get(key) or self._suites.setdefault(key, Program(self.workspace, self._declared_for))

    def _declared_for(self, code: Code) -> Declared:
        document = self._documents.get(code)
        if document is None or not document.is_notebook:
            return projects.by_project(code)
        code, document = self.code(document.whole), document.whole
        if code not in self._declared:
            recorded = projects.by_python(document.python_version, code.file)
            self._declared[code] = (
                projects.by_cell(document.code, code.file).over(projects.by_project(code)).over(recorded)
            )
        return self._declared[code]


@state.cached
def _parts_of_paths(programs: Programs) -> Set[str]:
    return {part for code in programs.codes for part in os.path.splitext(code.file)[0].split(os.sep)}


def _files(documents: Sequence[Document]) -> Dict[Document, str]:
    """A file that a notebook writes is known by its name, unless another file has that already."""
    files = {each: os.path.abspath(each.path) for each in documents}
    taken = set(files.values())
    for each in documents:
        if isinstance(each, WrittenFile):
            file = os.path.normpath(os.path.join(os.path.dirname(files[each]), each.name))
            files[each] = file if each.name and file not in taken else f"{files[each]}:cell {next(iter(each.cells))}"
            taken.add(files[each])
    return files


def _newness(era: Era) -> Tuple[object, ...]:
    return (not era.is_old(), era.suspect is None, release(era.before.version if era.before else "9999"))


def _is_script(code: Code) -> bool:
    """A module that only defines things is there to be imported, so its functions count as used."""
    if code.outline.has_main_block or code.facts is None:
        return True
    if modules.package_folder(code.file):
        return False
    statements = code.facts.tree.body  # type: ignore[attr-defined]
    doing = (each for each in statements if not isinstance(each, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)))
    calls = (node for each in doing for node in ast.walk(each) if isinstance(node, ast.Call))
    return not all(_SETS_UP.fullmatch(last_name(call.func)) for call in calls)
