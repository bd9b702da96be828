"""Finding, on the stack, the code that asked."""

import opcode
import sys
from types import FrameType
from typing import Iterable, Iterator, Optional, Tuple

from compat_shims._engine.model.library import Library, is_under

_PLUMBING = ("compat_shims", "importlib", "_frozen_importlib", "_frozen_importlib_external", "wrapt", "contextlib")
# The library may call itself back through these.
_CALLERS_BACK = ("collections.abc", "_collections_abc", "functools", "copy", "abc")
_FORWARDERS = frozenset(["__getattr__", "__getattribute__", "_getattr", "_getattribute"])
_CACHE = opcode.opmap.get("CACHE")
_IMPORT_STAR_INTRINSIC = 2
# Reading a plain name asks a module for something only when a lazy import has bound that name.
_READING_A_NAME = ("LOAD_GLOBAL", "LOAD_NAME", "LOAD_FROM_DICT_OR_GLOBALS")


def module_name(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


def upwards(frame: Optional[FrameType]) -> Iterator[FrameType]:
    while frame is not None:
        yield frame
        frame = frame.f_back


def outside(frame: Optional[FrameType], packages: Tuple[str, ...] = ()) -> Optional[FrameType]:
    """The nearest frame that is not ours, the import system's, or in these packages."""
    skipped = _PLUMBING + packages
    others = (each for each in upwards(frame) if not is_under(module_name(each), skipped))
    return next((each for each in others if not _is_a_shim(each)), None)


def _is_a_shim(frame: FrameType) -> bool:
    """Whether it is the function of somebody else's Adapt, which would be taken for the code that made the call."""
    caller = frame.f_back
    return caller is not None and caller.f_code.co_name == "adapt" and module_name(caller).startswith("compat_shims.")


def caller(library: Optional[Library]) -> Optional[FrameType]:
    """The nearest frame of code that uses the library, as opposed to the library itself."""
    return outside(sys._getframe(1), _CALLERS_BACK + (library.packages + library.kept_current if library else ()))


def caller_of_any(libraries: Iterable[Library]) -> Optional[FrameType]:
    """The nearest frame that is in none of the libraries."""
    packages = tuple(package for library in libraries for package in library.packages + library.kept_current)
    return outside(sys._getframe(1), _CALLERS_BACK + packages)


def past_forwarders(frame: FrameType, attribute: str) -> FrameType:
    """Look through lazy loaders and module wrappers, which only pass somebody else's lookup on."""
    while frame.f_code.co_name in _FORWARDERS and attribute not in frame.f_code.co_names and frame.f_back:
        frame = frame.f_back
    return frame


def instruction(frame: FrameType) -> str:
    """The name of the instruction that a frame is executing. Resolving a lazy import counts as IMPORT_FROM."""
    if is_resolving_lazy_import(frame):
        return "IMPORT_FROM"
    return _instruction(frame)


def is_resolving_lazy_import(frame: FrameType) -> bool:
    return sys.version_info >= (3, 15) and _instruction(frame) in _READING_A_NAME


def _instruction(frame: FrameType) -> str:
    code, offset = frame.f_code.co_code, max(frame.f_lasti, 0)
    while code[offset] == _CACHE:
        offset -= 2
    while code[offset] == opcode.EXTENDED_ARG:
        offset += 2
    name = opcode.opname[code[offset]]
    return "IMPORT_STAR" if name == "CALL_INTRINSIC_1" and code[offset + 1] == _IMPORT_STAR_INTRINSIC else name


def location(frame: FrameType) -> Tuple[str, Optional[int]]:
    return frame.f_code.co_filename, frame.f_lineno
