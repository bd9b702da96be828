"""What reading a file's own names and keywords cannot show."""

import ast
import os
import re
from importlib.machinery import PathFinder
from typing import Any, Iterator, List, Optional, Set, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import overrides, running
from compat_shims._engine.dating.bounds import Rank
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.advice import NOTE, SHIM, UNKNOWN
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.review import installed
from compat_shims._engine.review.findings import Finding
from compat_shims._engine.review.subjects import Subject
from compat_shims._engine.syntax import sources
from compat_shims._tools.doctor import fitting
from compat_shims.shim import Adapt, Fit, Patch

_RUN_IT = "run it with `compat-shims run --report FILE` to see every patch that it takes"
_COMPARE = "delete this era comment once the program gives the same numbers with compat_shims and without"


def find(subject: Subject) -> Iterator[Finding]:
    for library in subject.libraries:
        yield from _library_itself(subject, library)
        yield from _age(subject, library)
        yield from _suspected_age(subject, library)
    yield from _mistaken_comments(subject)
    yield from _old_packages(subject)


def old_idioms(subject: Subject) -> Iterator[Finding]:
    """Each line that dates the file, other than the one that decides."""
    for library in subject.libraries:
        version, era = versions.loaded(library), subject.era(library)
        for bound in subject.own_bounds(library) if version and library.is_dated and era.is_established() else ():
            is_past = bound.is_upper and versions.satisfies(str(version), ">=" + bound.version)
            if (
                is_past
                and not bound.contradicts(era.since)
                and bound != era.before
                and not bound.what.startswith(("says", "uses"))
            ):
                message = f"This line {bound.what}, as code did before {library.title} {bound.version}."
                yield subject.finding(bound.line, UNKNOWN, library.name, message, fix=_RUN_IT)


def _library_itself(subject: Subject, library: Library) -> Iterator[Finding]:
    use = subject.first_use(library)
    imported = installed.libraries_of(use.name)[0]
    loaded = installed.load(imported)
    patched = [record["name"] for record in loaded.records if record["event"] == "patched"]
    if loaded.problem:
        category, message = UNKNOWN, f"{loaded.problem}, so its names were not checked."
    elif patched:
        category, message = SHIM, f"{imported.title} itself needs shims to load here: {', '.join(patched[:3])}."
    else:
        category, message = SHIM, _misfit(subject, library)
    if message:
        yield subject.finding(use.node, category, imported.name, message, fix="see `compat-shims doctor`")


def _misfit(subject: Subject, library: Library) -> str:
    cures = [
        fit.mended_by for fit in registry.entries(Fit) if fit.distribution == library.distribution and fit.mended_by
    ]
    return "" if subject.program_mentions(cures) else _known_misfit(library)


@state.cached
def _known_misfit(library: Library) -> str:
    return fitting.known_misfit(library.distribution) if library.version is None else ""


def _age(subject: Subject, library: Library) -> Iterator[Finding]:
    if library.on_demand is not None or versions.loaded(library) is None:
        return
    era = subject.era(library)
    bound = era.before if era.is_outdated() else era.since
    if bound is not None and era.is_mismatched():
        is_here = bound.file == subject.code.file and bound.line
        first_use = subject.first_use(library).node
        message = (
            f"{era.because(newer=not era.is_outdated())} {library.title} {versions.loaded(library)} is installed. What "
            "depends on objects and values at run time cannot be checked here."
        )
        fix = _COMPARE if bound.what.startswith("says") else _RUN_IT
        is_news = " says " not in f" {bound.what}" or _gets_shims_by_age(era)
        # A pin that only differs from a recent installation gives no cause for suspicion.
        category = UNKNOWN if is_news and (bound.rank != Rank.DECLARED or era.is_old()) else NOTE
        place = bound.line if is_here else first_use
        yield subject.finding(place, category, library.name, message, fix=fix)


def _suspected_age(subject: Subject, library: Library) -> Iterator[Finding]:
    """A hint changes no number at run time, so nothing else would say that the code may mean something older."""
    era = subject.era(library) if library.is_dated and versions.loaded(library) else Era(library)
    hint = era.suspect
    if hint is not None and hint.file == subject.code.file and hint.line and not (era.conflict or era.is_mismatched()):
        message = f"{era.misgiving()} If the code is that old, it may fail or compute something else."
        fix = f"state its age with `# compat-shims: {library.name}{hint.clause}` or `{library.name}>={hint.version}`"
        yield subject.finding(hint.line, UNKNOWN, library.name, message, fix=fix)


def _gets_shims_by_age(era: Era) -> bool:
    """Such a shim may act on any call, so that a file which needs it cannot be told from one that does not."""
    return any(map(era.precedes, _releases_that_switch_shims_on(era.library)))


@state.cached
def _releases_that_switch_shims_on(library: Library) -> Set[str]:
    switches: List[Tuple[Any, str]] = [(each, each.written_before) for each in registry.entries(Patch)]
    switches += [(each, each.changed or "") for each in registry.entries(Adapt) if each.for_old_code]
    own = ((shim, release) for shim, release in switches if release and names.library_of(shim) is library)
    return {release for shim, release in own if versions.in_range(library, shim.versions)}


def _mistaken_comments(subject: Subject) -> Iterator[Finding]:
    for line, problem in overrides.read_comments(subject.document.python, subject.document.path)[1].items():
        yield subject.finding(line, UNKNOWN, "era comment", f"This comment is ignored: {problem}")


def _old_packages(subject: Subject) -> Iterator[Finding]:
    for use in subject.facts.uses:
        package = use.name.partition(".")[0]
        if (
            use.conditional
            or not isinstance(use.node, (ast.Import, ast.ImportFrom))
            or package in state.libraries.by_root
        ):
            continue
        folder = _installed_folder(package)
        for library in filter(_has_eras, state.libraries.values()) if folder and not _is_kept_current(package) else ():
            era = _era_of_import(str(folder), use.name, library)
            if era is not None and (
                era.is_old() or (era.is_mismatched() and era.since and era.since.rank > Rank.DECLARED)
            ):
                message = f"The installed {package} needs shims. {era.because(newer=not era.is_outdated())}"
                yield subject.finding(use.node, SHIM, package, message, fix=_RUN_IT)


@state.cached
def _era_of_import(folder: str, name: str, library: Library) -> Optional[Era]:
    """Of an installed package, by the modules that this import would load."""
    top = running.code_at(os.path.join(folder, "__init__.py"), name.partition(".")[0])
    if not _imports_library(folder, library) or installed.load(library).problem:
        return None
    program = running.program_of(top)
    found = program.workspace.modules.find(top, name) if top.is_installed else None
    for code in found.codes if found else ():
        program.add_library(code)
    return program.era(library) if found and any(code.may_use(library) for code in program.codes) else None


@state.cached
def _imports_library(folder: str, library: Library) -> bool:
    files = (os.path.join(inner, name) for inner, _, names in os.walk(folder) for name in names if name.endswith(".py"))
    statement = re.compile(rf"(?m)^(import|from) {library.name}\b")
    return any(library.name in text and statement.search(text) for text in map(sources.text_of, files))


def _has_eras(library: Library) -> bool:
    return bool(library.kept_current)


def _is_kept_current(package: str) -> bool:
    return package == "compat_shims" or any(package in each.kept_current for each in state.libraries.values())


@state.cached
def _installed_folder(package: str) -> Optional[str]:
    spec = PathFinder.find_spec(package)
    origin = spec.origin or "" if spec else ""
    return os.path.dirname(origin) if origin.endswith("__init__.py") and not sources.is_standard(origin) else None
