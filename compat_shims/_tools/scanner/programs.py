"""Dating files that are not running. Files that import one another count as one program."""

import os
from typing import Dict, List, Sequence, Tuple

from compat_shims._library import Library
from compat_shims._runtime.eras import dating, projects
from compat_shims._runtime.eras.dating import Code
from compat_shims._runtime.eras.era import Era
from compat_shims._tools.documents import Document


class Programs:
    def __init__(self, documents: Sequence[Document], roots: Sequence[str]) -> None:
        self._codes = {each: dating.take_as(each.path, each.python, each.facts) for each in documents}
        self.answers: Dict[object, bool] = {}
        self._assigned: Dict[int, Tuple[str, ...]] = {}
        self._eras: Dict[Tuple[int, Library], Era] = {}
        self._file_eras: Dict[Tuple[Document, Library], Era] = {}
        self._program_of: Dict[Code, List[Code]] = {code: [code] for code in self._codes.values()}
        pending = list(self._program_of)
        for code in pending:
            package = projects.package_folder(code.file)
            folders = [os.path.dirname(package or code.file), os.path.dirname(code.file), *map(os.path.abspath, roots)]
            inside = os.path.join(package, "") if package else ()
            code.import_path = [folder for folder in folders if not os.path.join(folder, "").startswith(inside)]
            for file in (
                projects.imported_files(code.file, code.facts, list(dict.fromkeys(folders))) if code.facts else ()
            ):
                imported = dating.code_at(file)
                if imported not in self._program_of:
                    self._program_of[imported] = [imported]
                    pending.append(imported)
                self._join(code, imported)

    def code(self, document: Document) -> Code:
        return self._codes[document]

    def program(self, document: Document) -> List[Code]:
        return self._program_of[self._codes[document]]

    def assigned(self, document: Document) -> Tuple[str, ...]:
        """The names in libraries that any file of the program assigns to."""
        program = self.program(document)
        if id(program) not in self._assigned:
            self._assigned[id(program)] = tuple(name for code in program if code.facts for name in code.facts.assigned)
        return self._assigned[id(program)]

    def era(self, document: Document, library: Library) -> Era:
        if (document, library) not in self._file_eras:
            self._file_eras[document, library] = self._era(self._codes[document], library)
        return self._file_eras[document, library]

    def _era(self, code: Code, library: Library) -> Era:
        program = self._program_of[code]
        if (id(program), library) not in self._eras:
            self._eras[id(program), library] = dating.joined(library, program)
        return code.era_in(self._eras[id(program), library])

    def _join(self, importer: Code, imported: Code) -> None:
        smaller, larger = sorted((self._program_of[importer], self._program_of[imported]), key=len)
        if smaller is not larger:
            # Only across programs, so that importers never form a circle.
            imported.importer = imported.importer or importer
            larger.extend(smaller)
            self._program_of.update(dict.fromkeys(smaller, larger))
