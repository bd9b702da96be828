"""What a project says of itself: the versions that its files, its notebook or its metadata ask for.

The readers are imported only for a text that names one of the libraries, since `packaging` is slow to load.
"""

import os
import re
from typing import Dict, Iterable, Iterator, List, Tuple

from compat_shims._engine.dating.bounds import Bound
from compat_shims._engine.dating.code import Code
from compat_shims._engine.process import state

_SITE_FOLDER = r"(.*(?:site|dist)-packages[^\\/]*)[\\/]([^\\/.]+)"
_REPOSITORY_MARKS = {".git", ".hg", ".svn"}
_PROJECT_MARKS = {"setup.py", "pyproject.toml", "Pipfile"}
_MAIN_FILES = {
    *"requirements.txt requirements.in constraints.txt setup.py setup.cfg pyproject.toml pipfile pipfile.lock".split(),
    *"environment.yml environment.yaml conda.yml conda.yaml poetry.lock uv.lock pdm.lock pylock.toml".split(),
}


class Declared:
    """Bounds by library."""

    def __init__(self, bounds: Dict[str, List[Bound]]) -> None:
        self._bounds = bounds

    def of(self, library: str) -> List[Bound]:
        return self._bounds.get(library, [])

    def over(self, other: "Declared") -> "Declared":
        """These, and the other's for the libraries that these leave out."""
        return Declared({**other._bounds, **self._bounds})


NOTHING = Declared({})


def by_project(code: Code) -> Declared:
    """From the nearest folder, at or above the file's, that declares any of the libraries."""
    is_file = os.path.isabs(code.file) and not code.is_cell
    return _at_or_above(os.path.dirname(code.file) if is_file else os.getcwd())


def by_cell(text: str, file: str) -> Declared:
    """From the `pip install` commands and version magics in a notebook's code."""
    if not ("install" in text or "_version" in text) or not names_a_library(text):
        return NOTHING
    from compat_shims._engine.dating.declared import formats, requirements

    return _declared(requirements.latest(formats.in_cells(text, file)))


def by_python(version: str, file: str) -> Declared:
    """From the version of Python that a notebook's metadata records."""
    if not re.fullmatch(r"\d+\.\d+(\.\d+)?", version):
        return NOTHING
    from compat_shims._engine.dating.declared import formats, requirements

    return _declared(requirements.joined([formats.Line(file, 0, f"python=={version}", "was run on")]))


def by_distribution(code: Code) -> Declared:
    """From the Requires-Dist of the installed distribution that holds a file."""
    return _of_package(*installed_as(code.file))


def installed_as(file: str) -> Tuple[str, str]:
    """The folder that a file is installed in, and its top-level package."""
    match = re.match(_SITE_FOLDER, file)
    return (match.group(1), match.group(2)) if match else os.path.split(file)


def names_a_library(text: str) -> bool:
    text = text.lower().replace("_", "-")
    return any(each.distribution in text for each in state.libraries.values() if each.is_dated)


@state.cached
def _at_or_above(folder: str) -> Declared:
    return next((each for each in map(_in_folder, _project_folders(folder)) if each is not NOTHING), NOTHING)


@state.cached
def _of_package(folder: str, package: str) -> Declared:
    from compat_shims._engine.dating.declared import distributions, requirements

    return _declared(requirements.joined(distributions.requirements_of(folder, package)))


def _project_folders(folder: str) -> Iterator[str]:
    """Up to the top of the project. A file in the home folder, or above a project, speaks of something else."""
    chain = [folder]
    while os.path.dirname(chain[-1]) != chain[-1]:
        chain.append(os.path.dirname(chain[-1]))
    shared = {os.path.expanduser("~"), chain[-1], os.environ.get("TMPDIR", "/tmp")}
    chain = chain[: next((at for at, each in enumerate(chain) if at and each in shared), 1)]
    top = next((each for each in chain if _REPOSITORY_MARKS.intersection(_listed(each))), None)
    for each in [folder] if folder in shared else chain:
        yield each
        # Outside a repository, nothing says that the folders above a project's own files belong to it.
        is_top = any(name.lower() in _MAIN_FILES for name in _listed(each)) if top is None else each == top
        if is_top or _PROJECT_MARKS.intersection(_listed(each)):
            return


def _in_folder(folder: str) -> Declared:
    """Files such as requirements-old.txt count only where the main ones name no library."""
    listed = _listed(folder)
    inside = os.path.join(folder, "requirements")
    main = [os.path.join(folder, name) for name in listed if name.lower() in _MAIN_FILES]
    others = [os.path.join(folder, name) for name in listed if _is_variant(name.lower())]
    others += [os.path.join(inside, name) for name in _listed(inside) if name.endswith((".txt", ".in"))]
    return next((found for found in map(_in_files, (main, others)) if found is not NOTHING), NOTHING)


def _is_variant(name: str) -> bool:
    is_for_conda = name.startswith(("env", "conda")) and name.endswith((".yml", ".yaml"))
    return is_for_conda or ("requirement" in name and name.endswith((".txt", ".in")))


def _in_files(files: Iterable[str]) -> Declared:
    if not files:
        return NOTHING
    from compat_shims._engine.dating.declared import formats

    lines = [line for file in files for line in formats.in_file(file, names_a_library)]
    if not lines:
        return NOTHING
    from compat_shims._engine.dating.declared import requirements

    return _declared(requirements.joined(lines))


def _declared(bounds: Dict[str, List[Bound]]) -> Declared:
    return Declared(bounds) if bounds else NOTHING


@state.cached
def _listed(folder: str) -> List[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
