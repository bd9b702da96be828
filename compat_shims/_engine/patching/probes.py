"""Telling code that needs a name from code that only asks whether it is there."""

import linecache
import re
from types import FrameType
from typing import AbstractSet, Any, Dict, FrozenSet, Optional

from compat_shims._engine.dating import running
from compat_shims._engine.model.library import Library, is_under
from compat_shims._engine.process import frames, state
from compat_shims._engine.syntax import guards, handlers, sources

_USING = ("LOAD_ATTR", "LOAD_METHOD", "LOAD_SUPER_ATTR", "IMPORT_FROM", "IMPORT_STAR")
_UNPICKLING_NAMES = frozenset(["load", "loads", "find_class"])
_UNPICKLING_CALL = r"\b(loads?|find_class)\s*\("
_UNPICKLERS = ("pickle", "dill", "cloudpickle")
_PATCHERS = ("unittest.mock", "mock", "pkgutil", "_pytest.monkeypatch")


class _Survived(Dict[Any, FrozenSet[str]]):
    """By place in the code."""


def is_plain_lookup(frame: FrameType) -> bool:
    """Whether the frame is at `a.b` or `from a import b`, and not in a call such as `hasattr`."""
    return frames.instruction(frame) in _USING


def may_want_attribute(frame: FrameType) -> bool:
    """A quick test that rules out most probes without reading any source."""
    return is_plain_lookup(frame) or "getattr" in frame.f_code.co_names or is_unpickling(frame) or _is_patching(frame)


def is_a_package_asking(frame: FrameType) -> bool:
    """Installed packages probe the small libraries as they load, which is no cause to read those catalogs."""
    if not sources.is_installed(frame.f_code.co_filename) or is_unpickling(frame) or _is_patching(frame):
        return False
    return not is_plain_lookup(frame)


def wants_attribute(frame: FrameType, library: Library) -> bool:
    instruction = frames.instruction(frame)
    if instruction in _USING:
        errors = guards.IMPORT_ERRORS if instruction.startswith("IMPORT") else guards.ATTRIBUTE_ERRORS
        return not is_guarded(frame, errors, library)
    module = frames.module_name(frame)
    if module.startswith(("compat_shims.", "importlib", "_frozen_importlib")):
        return False
    if is_unpickling(frame):
        return True
    if is_under(module, _PATCHERS):
        user = frames.outside(frame, _PATCHERS)
        return user is not None and _is_trusted(user, library) and _is_patching(frame)
    return (
        _is_getattr_without_default(frame)
        and _is_trusted(frame, library)
        and not is_guarded(frame, guards.ATTRIBUTE_ERRORS, library)
        and not _is_guarded_further_up(frame, guards.ATTRIBUTE_ERRORS)
    )


def importer(frame: FrameType) -> Optional[FrameType]:
    """The frame whose import is under way, given the import system's; None if it is only a search."""
    for each in frames.upwards(frame):
        function = each.f_code.co_name
        # `from a import b` looks for a module first, and then asks for the attribute, which we can serve.
        if (
            function in ("find_spec", "_handle_fromlist")
            and frames.module_name(each) != "compat_shims._engine.hook.finder"
        ):
            return None
        if not is_under(frames.module_name(each), ("importlib", "_frozen_importlib")):
            return each
    return None


def wants_module(frame: FrameType, library: Library) -> bool:
    if frames.module_name(frame).startswith("compat_shims._engine"):
        return False
    return is_unpickling(frame) or not is_guarded(frame, guards.IMPORT_ERRORS, library)


def wants_key(frame: FrameType) -> bool:
    """Whether the frame is at `mapping[key]`, and nothing up the stack is ready for the key to be missing."""
    if frames.instruction(frame) not in ("BINARY_SUBSCR", "BINARY_OP"):
        return False
    errors = guards.KEY_ERRORS | {guards.ANY_ERROR}
    return not survived(frame) & errors and not _is_guarded_further_up(frame, errors)


def expects(frame: FrameType, error: str) -> bool:
    """Whether the frame would survive an error. Its own package may be asking from further up."""
    for each in frames.upwards(frame):
        if survived(each) & {error, guards.ANY_ERROR}:
            return True
        package = frames.module_name(frame).partition(".")[0]
        if each.f_back is None or not is_under(frames.module_name(each.f_back), (package,)):
            break
    return False


def is_guarded(frame: FrameType, errors: AbstractSet[str], library: Library) -> bool:
    found = survived(frame)
    if found & errors:
        return True
    # The `try` is around a use of the name, and was not written for the import that this use sets off.
    if frames.is_resolving_lazy_import(frame):
        return False
    # In old code a catch-all is not about versions, and refusing would silently skip what it guards.
    return guards.ANY_ERROR in found and not _is_mismatched(frame, library)


def survived(frame: FrameType) -> FrozenSet[str]:
    """The errors after which the frame's current line would carry on."""
    file = frame.f_code.co_filename
    known, place = state.answers(_Survived), (frame.f_code, file, frame.f_lasti)
    if place not in known:
        facts, line = (None, 0) if file == "<string>" else sources.facts_around(file, frame.f_lineno)
        known[place] = facts.survived_at.get(line, frozenset()) if facts else handlers.caught(frame)
    return known[place]


def _is_guarded_further_up(frame: FrameType, errors: AbstractSet[str]) -> bool:
    callers = frames.upwards(frame.f_back)
    users = (each for each in callers if not sources.is_installed(each.f_code.co_filename))
    return any(survived(each) & errors for each in users if not frames.module_name(each).startswith("compat_shims"))


def _is_trusted(frame: FrameType, library: Library) -> bool:
    """Installed packages have helpers that probe through a bare getattr, so those must be known to be old."""
    return not sources.is_installed(frame.f_code.co_filename) or _is_mismatched(frame, library)


def _is_mismatched(frame: FrameType, library: Library) -> bool:
    code = running.code_of(frame)
    # Maintained packages keep dead branches for old Pythons and NumPys, which say nothing of their age.
    return not (code.is_installed and library.on_demand is not None) and running.era_of(code, library).is_mismatched()


def _is_patching(frame: FrameType) -> bool:
    patching = ("get_original", "__exit__", "_dot_lookup", "resolve_name", "setattr", "annotated_getattr")
    return frame.f_code.co_name in patching


def is_unpickling(frame: FrameType) -> bool:
    if frame.f_code.co_name in ("find_class", "_getattribute") and is_under(frames.module_name(frame), _UNPICKLERS):
        return True
    # The C unpickler has no frame of its own, so all we see is the line that called it.
    if _UNPICKLING_NAMES.isdisjoint(frame.f_code.co_names) or not frames.instruction(frame).startswith(("CALL", "PRE")):
        return False
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    if not line:
        return {"hasattr", "getattr"}.isdisjoint(frame.f_code.co_names)
    return "attr(" not in line and bool(re.search(_UNPICKLING_CALL, line) or line.strip().startswith(")"))


def _is_getattr_without_default(frame: FrameType) -> bool:
    if "getattr" not in frame.f_code.co_names:
        return False
    line = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
    facts = sources.facts_of(frame.f_code.co_filename) if "getattr" in line and "hasattr" not in line else None
    calls = [call for call in facts.calls if call.lineno == frame.f_lineno] if facts else []
    lookups = [call for call in calls if guards.last_name(call.func) == "getattr"]
    return bool(lookups) and all(len(call.args) == 2 for call in lookups)
