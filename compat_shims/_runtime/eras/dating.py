"""The era of a file: what the user says, or else its own evidence, narrowed by its package's and its program's."""

import os
from functools import lru_cache
from itertools import islice
from types import FrameType
from typing import Any, Dict, Iterable, List, Optional, Tuple

from compat_shims._library import Library, is_under
from compat_shims._runtime import frames, log, settings, sources, state, versions
from compat_shims._runtime.eras import evidence, overrides, projects
from compat_shims._runtime.eras.era import Bound, Era
from compat_shims._runtime.facts import Facts

# Bounds on the reading that one program or package can cause.
MOST_PROGRAM_FILES = 300
MOST_PACKAGE_FILES = 60

# Goes up whenever new evidence may have changed an answer.
generation = 0
_codes: Dict[str, "Code"] = {}
_program: Dict["Code", None] = {}
_met: Dict["Code", None] = {}
_eras: Dict[Any, Era] = state.new_cache()
_seen: Dict[Any, Tuple[int, Dict[Any, Era]]] = state.new_cache()
_own_eras: Dict[Any, Era] = state.new_cache()


class Code:
    """A file or a notebook cell."""

    def __init__(self, file: str, module: str = "") -> None:
        self.file = file
        self.module = module
        self.importer: Optional[Code] = None
        # What would be on sys.path, where this process does not run the program.
        self.import_path: Optional[List[str]] = None
        self.is_installed = sources.is_installed(file)
        self._text: Optional[str] = None
        self._mentions: Dict[str, bool] = {}
        self._facts: Any = state.ABSENT

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = sources.text_of(self.file)
        return self._text

    @property
    def facts(self) -> Optional[Facts]:
        if self._facts is state.ABSENT:
            self._facts = sources.facts_of(self.file)
        return self._facts

    @property
    def is_cell(self) -> bool:
        return sources.is_cell(self.file)

    def mentions(self, word: str) -> bool:
        if word not in self._mentions:
            self._mentions[word] = word in self.text
        return self._mentions[word]

    def may_use(self, library: Library) -> bool:
        """A quick test that spares most files from being parsed."""
        if is_under(self.module, ("compat_shims", *library.packages, *library.kept_current)):
            return False
        words = library.packages + library.supplies + ("compat-shims",)
        return not sources.is_standard(self.file) and (not os.path.exists(self.file) or any(map(self.mentions, words)))

    def own_era(self, library: Library) -> Era:
        if (self, library) not in _own_eras:
            bounds: List[Bound] = []
            with log.contained("reading " + self.file):
                if self.may_use(library) and self.facts is not None:
                    # The program may itself supply a name in one file and use it in another.
                    assigned = [name for code in list(_program) if code.facts for name in code.facts.assigned]
                    bounds = self._commented(library) or evidence.bounds(self.facts, self.file, library, assigned)
            _own_eras[self, library] = Era(library, bounds)
        return _own_eras[self, library]

    def era(self, library: Library) -> Era:
        key = (self, library, generation)
        if key not in _eras:
            _eras[key] = self.era_in(Era(library) if self.is_installed else _evident_program_era(library))
        return _eras[key]

    def era_in(self, program: Era) -> Era:
        library = program.library
        never_dated = ("compat_shims", *library.packages, *library.kept_current)
        if not self.file or is_under(self.module, never_dated) or sources.is_standard(self.file):
            return Era(library)
        stated = self._commented(library) or _configured(self, library)
        if stated:
            return Era(library, stated)
        era = self.own_era(library)
        package = projects.package_folder(self.file)
        if package:
            era = era.narrowed_by(package_era(package, library))
        if self.is_installed:
            return era
        if not program.conflict:
            return era.narrowed_by(program)
        # In a program of mixed ages, a file with no evidence is as old as the code that imported it.
        return era if era.bounds or self.importer is None else self.importer.era_in(program)

    def _commented(self, library: Library) -> List[Bound]:
        if "shims" not in self.text or self.facts is None:
            return []
        return overrides.in_comments(self.text, self.file).get(library.name, [])


def file_of(frame: FrameType) -> str:
    """Generated code, such as a tracer's rewrite of a function, keeps the globals of the file that it came from."""
    file = frame.f_globals.get("__file__")
    return file if isinstance(file, str) else frame.f_code.co_filename


def code_of(frame: Optional[FrameType]) -> Code:
    return code_at(file_of(frame), frames.module_name(frame)) if frame else Code("")


def code_at(file: str, module: str = "") -> Code:
    file = file if file.startswith("<") else os.path.abspath(file)
    code = _codes.setdefault(file, Code(file, module))
    code.module = code.module or module
    return code


def stand_in(file: str, text: str, facts: Facts) -> Code:
    """For the tools: a file of the user's, with source that may not be what is on the disk."""
    code = Code(os.path.abspath(file))
    code._text, code._facts, code.is_installed = text, facts, False
    return code


def take_as(file: str, text: str, facts: Facts) -> Code:
    """The same, and from now on it is what the file is taken to hold."""
    code = _codes[os.path.abspath(file)] = stand_in(file, text, facts)
    _package_codes.cache_clear()
    return code


def meet(code: Code) -> List[Code]:
    """Take in code that is running or about to, and the user's files that it imports. Returns what is new."""
    global generation
    if code in _met:
        return []
    _met[code] = None
    new, folders = [code], projects.own_folders_on_path()
    for each in new:
        if each.is_installed or (len(_program) >= MOST_PROGRAM_FILES and not each.is_cell):
            continue
        _program[each] = None
        for file in projects.imported_files(each.file, each.facts, folders) if each.facts else ():
            imported = code_at(file)
            if imported not in _met:
                _met[imported] = None
                imported.importer = each
                new.append(imported)
    if not code.is_installed:
        generation += 1
        _eras.clear()
    return new


def met() -> List[Code]:
    return list(_met)


def program_files() -> List[Code]:
    """The user's own files that are running or will be imported."""
    return list(_program)


def program_era(library: Library) -> Era:
    stated = _stated_for(settings.PROGRAM, library)
    return Era(library, stated) if stated else _evident_program_era(library)


def eras_seen(library: Library) -> List[Era]:
    """The distinct eras of the code met so far. Only what has been met since the last call is looked at."""
    count, distinct = _seen.get((library, generation), (0, {}))
    new = met()[count:] if count < len(_met) else []
    for era in (code.era(library) for code in new if code.may_use(library)):
        distinct.setdefault(era.interval(), era)
    _seen[library, generation] = count + len(new), distinct
    return list(distinct.values())


def any_code_may_precede(library: Library, version: Optional[str]) -> bool:
    version = version or versions.loaded(library) or "0"
    return any(era.precedes(version) or era.straddles(version) for era in eras_seen(library))


def joined(library: Library, codes: Iterable[Code]) -> Era:
    return Era(library, [bound for code in list(codes) for bound in code.own_era(library).bounds])


def _evident_program_era(library: Library) -> Era:
    key = (library, generation)
    if key not in _eras:
        _eras[key] = joined(library, _program)
    return _eras[key]


def package_era(folder: str, library: Library) -> Era:
    if (folder, library) not in _own_eras:
        _own_eras[folder, library] = joined(library, _package_codes(folder))
    return _own_eras[folder, library]


def package_uses(folder: str, library: Library) -> bool:
    return any(
        code.mentions(f"{word} {library.name}") for word in ("import", "from") for code in _package_codes(folder)
    )


@lru_cache(maxsize=None)
def _package_codes(folder: str) -> List[Code]:
    return [code_at(file) for file in islice(projects.package_files(folder), MOST_PACKAGE_FILES)]


def _configured(code: Code, library: Library) -> List[Bound]:
    if not (state.settings and state.settings.eras):
        return []
    # A file that is read ahead of its import has no name yet.
    folders = code.import_path or projects.own_folders_on_path()
    modules = [code.module] if code.module else projects.module_names(code.file, folders)
    packages = [package for package in state.settings.eras if any(is_under(each, (package,)) for each in modules)]
    packages = sorted(packages, key=len, reverse=True) + ([] if code.is_installed else [settings.PROGRAM])
    return next(filter(None, (_stated_for(package, library) for package in packages)), [])


def _stated_for(package: str, library: Library) -> List[Bound]:
    text = state.settings.eras.get(package) if state.settings else None
    return overrides.parse(text).get(library.name, []) if text else []
