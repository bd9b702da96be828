"""The files in which a project declares versions. It is cheap to import, and parses none of them."""

import os
import re
from typing import Iterator, List, Tuple

from compat_shims._engine.model.library import Library
from compat_shims._engine.process import state

LARGEST_FILE = 20_000_000
_REPOSITORY_MARKS = {".git", ".hg", ".svn"}
_PROJECT_MARKS = {"setup.py", "pyproject.toml", "Pipfile"}
_MAIN_FILES = {
    *"requirements.txt requirements.in constraints.txt setup.py setup.cfg pyproject.toml pipfile pipfile.lock".split(),
    *"environment.yml environment.yaml conda.yml conda.yaml poetry.lock uv.lock pdm.lock pylock.toml".split(),
}


def project_folders(folder: str) -> Iterator[str]:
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


def files_in(folder: str) -> Tuple[List[str], List[str]]:
    """The main files, and then those such as requirements-old.txt, which count only where the main ones say nothing."""
    listed = _listed(folder)
    inside = os.path.join(folder, "requirements")
    main = [os.path.join(folder, name) for name in listed if name.lower() in _MAIN_FILES]
    others = [os.path.join(folder, name) for name in listed if _is_variant(name.lower())]
    others += [os.path.join(inside, name) for name in _listed(inside) if name.endswith((".txt", ".in"))]
    return main, others


@state.cached
def may_pin_old(folder: str, library: Library) -> bool:
    """A quick test for a major release before `modern_since`, which spares most projects the cost of being read."""
    modern = int(str(library.modern_since).partition(".")[0])
    # A lock file gives the version as the next field of that name.
    exact = rf"""(?:"\s*:\s*{{[^{{}}]*"version)?(?:[\s=~^:{{"']|version)+[0-{modern - 1}]\b"""
    capped = rf".*<=? *(?:[0-{modern - 1}]\b|{modern}(?:\.0)*(?![\d.]))"
    includes = r"^[ \t-]*(?:-[rc]|--requirement|--constraint)"
    pattern = rf"(?im){library.distribution}(?:{exact}|{capped})|{includes}"
    files = [file for each in project_folders(folder) for group in files_in(each) for file in group]
    return any(re.search(pattern, _rough_text(file)) for file in files)


def _rough_text(file: str) -> str:
    """Without its zeros, UTF-16 reads like any other encoding."""
    try:
        if not os.path.isfile(file) or os.path.getsize(file) > LARGEST_FILE:
            return ""
        with open(file, "rb") as opened:
            return opened.read().replace(b"\0", b"").decode("ascii", "ignore")
    except OSError:
        return ""


def _is_variant(name: str) -> bool:
    is_for_conda = name.startswith(("env", "conda")) and name.endswith((".yml", ".yaml"))
    return is_for_conda or ("requirement" in name and name.endswith((".txt", ".in")))


@state.cached
def _listed(folder: str) -> List[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []
