"""Versions of libraries, and ranges of them."""

import re
import sys
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Optional, Tuple

from compat_shims._engine.model.library import Library
from compat_shims._engine.process import names, state

if TYPE_CHECKING:
    from packaging.version import Version

# One library may be published under several names.
BUILDS = ("", "-cpu", "-gpu", "-macos", "-intel", "-rocm")
_BOUND = re.compile(r"(<|>=)(\d+(?:\.\d+)*)")


@lru_cache(maxsize=None)
def release(text: str) -> "Version":
    """The release that a version belongs to: a candidate or a nightly counts as its release."""
    from packaging.version import Version

    match = re.match(r"\d+(\.\d+)*", text)
    return Version(match.group() if match else text)


@lru_cache(maxsize=None)
def satisfies(version: str, specifiers: str) -> bool:
    bounds = [_BOUND.fullmatch(each) for each in specifiers.split(",")]
    if all(bounds):
        # The catalog needs no more, and packaging.specifiers is slow to import.
        return all((release(version) < release(each[2])) == (each[1] == "<") for each in bounds if each)
    from packaging.specifiers import SpecifierSet

    return release(version) in SpecifierSet(specifiers)


def lacks(version: str, added: Optional[str], removed: Optional[str]) -> bool:
    """Whether a version may lack a name with this history."""
    too_old = added is not None and release(version) < release(added)
    return too_old or (removed is not None and release(version) >= release(removed)) or not (added or removed)


def loaded(library: Library) -> Optional[str]:
    """The version of the copy that is running, which metadata cannot tell."""
    if library.version is not None:
        return library.version
    version = getattr(sys.modules.get(library.name), "__dict__", {}).get(library.version_at[len(library.name) + 1 :])
    if isinstance(version, str) and version[:1].isdigit():
        return version
    for name in (library.version_at, *(package + ".__version__" for package in library.packages)):
        for version in names.peek_all(name):
            if isinstance(version, str) and version[:1].isdigit():
                return version
    return None


def for_dating(library: Library) -> Optional[str]:
    """The version that evidence is held against, so that a verdict is the same whichever engine then serves."""
    displaced = state.libraries.displaced.get(library)
    return displaced[0] if displaced else loaded(library)


def dates_in_range(library: Library, specifiers: str) -> bool:
    displaced = state.libraries.displaced.get(library)
    return satisfies(displaced[0], specifiers) if displaced and specifiers else in_range(library, specifiers)


def installed(library: Library) -> Optional[str]:
    """The running version, or for a library that has not told us, the one in its metadata."""
    version = loaded(library)
    if version is not None:
        return version
    if library.name not in sys.modules:
        return published(library.distribution)[1]
    return _while_loading(library)


@state.cached
def _while_loading(library: Library) -> Optional[str]:
    """It is asked again and again while it loads, and cannot be replaced meanwhile."""
    return published(library.distribution)[1]


def published(distribution: str) -> Tuple[str, Optional[str]]:
    """The name under which a distribution is installed, and its version if it is."""
    for build in BUILDS:
        with suppress(metadata().PackageNotFoundError):
            return distribution + build, str(metadata().version(distribution + build))
    return distribution, None


def in_range(library: Library, specifiers: str) -> bool:
    if not specifiers:
        return True
    version = installed(library)
    return bool(version and satisfies(version, specifiers))


def metadata() -> Any:
    if sys.version_info >= (3, 8):
        from importlib import metadata
    else:
        import importlib_metadata as metadata
    return metadata
