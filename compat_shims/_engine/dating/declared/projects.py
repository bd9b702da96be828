"""What a project says of itself: the versions that its files, its notebook or its metadata ask for.

The readers are imported only for a text that names one of the libraries, since `packaging` is slow to load.
"""

import os
import re
from typing import Dict, List, Optional, Tuple

from compat_shims._engine.dating.bounds import Bound
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.declared import places
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import state

_SITE_FOLDER = r"(.*(?:site|dist)-packages[^\\/]*)[\\/]([^\\/.]+)"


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
    return _at_or_above(_folder_of(code), None)


def by_project_for(code: Code, small: Library) -> List[Bound]:
    """For a library that is watched on demand. Its pin hides no other library's in a folder further up."""
    folder = _folder_of(code)
    is_worth_reading = small.on_demand is not None and small.modern_since and places.may_pin_old(folder, small)
    return _at_or_above(folder, small).of(small.name) if is_worth_reading else []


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


def _folder_of(code: Code) -> str:
    is_file = os.path.isabs(code.file) and not code.is_cell
    return os.path.dirname(code.file) if is_file else os.getcwd()


@state.cached
def _at_or_above(folder: str, small: Optional[Library]) -> Declared:
    groups = (files for each in places.project_folders(folder) for files in places.files_in(each))
    found = (_in_files(files, small) for files in groups)
    return next((each for each in found if each is not NOTHING), NOTHING)


@state.cached
def _of_package(folder: str, package: str) -> Declared:
    from compat_shims._engine.dating.declared import distributions, requirements

    return _declared(requirements.joined(distributions.requirements_of(folder, package)))


def _in_files(files: List[str], small: Optional[Library]) -> Declared:
    if not files:
        return NOTHING
    from compat_shims._engine.dating.declared import formats

    is_relevant = names_a_library if small is None else lambda text: small.distribution in text.lower()
    lines = [line for file in files for line in formats.in_file(file, is_relevant)]
    if not lines:
        return NOTHING
    from compat_shims._engine.dating.declared import requirements

    return _declared(requirements.joined(lines, small))


def _declared(bounds: Dict[str, List[Bound]]) -> Declared:
    return Declared(bounds) if bounds else NOTHING
