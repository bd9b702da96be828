"""Finding the version that a check asks for. A branch on the version is no check, and is told the truth."""

import ast
import re
import sys
from types import FrameType
from typing import Any, Dict, List, Optional

from compat_shims._libraries.tensorflow.shared.refusing import Check, check_at
from compat_shims._libraries.tensorflow.shared.views import View
from compat_shims.toolkit import Change, frame_code, is_under, kept, last_name, text_in

_LAST_OF_VERSION_1 = "1.15.5"
# A check is tried out before it runs, so it may call only what has no effects.
_HARMLESS = (
    "LooseVersion StrictVersion Version parse parse_version float int list map split startswith str tuple".split()
)


class _Checks(Dict[str, Dict[int, Check]]):
    """For each file, the lines that read the version in a check, with that check."""


def let_pass(change: Change) -> None:
    code = change.code
    if code is None or code.facts is None:
        return
    lines = [use.node.lineno for use in code.facts.uses if is_under(use.name, ("tensorflow.__version__",))]
    found = {line: check for line in lines for check in [check_at(code, line)] if check and _is_harmless(check)}
    if found:
        if not kept(_Checks):
            change.set_descriptor(sys.modules["tensorflow"], "__version__", _Version(change))
        kept(_Checks)[code.file] = found


def _is_harmless(check: Check) -> bool:
    return all(last_name(node.func) in _HARMLESS for node in ast.walk(check.test) if isinstance(node, ast.Call))


class _Version:
    def __init__(self, change: Change) -> None:
        self.change = change

    def __get__(self, module: Any, cls: Optional[type] = None) -> Any:
        if module is None:
            return self
        installed, frame = vars(module)["__version__"], sys._getframe(1)
        check = kept(_Checks).get(frame_code(frame).file, {}).get(frame.f_lineno)
        if check is None or _passes(check, installed, module, frame):
            return installed
        for version in _candidates(check):
            if _passes(check, version, module, frame):
                self.change.note(f"Answering {version}.")
                return version
        return installed

    def __set__(self, module: Any, value: Any) -> None:
        vars(module)["__version__"] = value


def _candidates(check: Check) -> List[str]:
    named = [re.match(r"[01]\.\d+(\.\d+)?", text_in(node)) for node in ast.walk(check.test)]
    return [_LAST_OF_VERSION_1, *(match.group() + ("" if match.group(1) else ".0") for match in named if match)]


def _passes(check: Check, version: str, module: Any, frame: FrameType) -> bool:
    """The test is run as it stands, with a view of TensorFlow under each name that the frame has for it."""
    names = {**frame.f_globals, **frame.f_locals}
    names.update({name: View(module, __version__=version) for name, value in names.items() if value is module})
    try:
        return bool(eval(compile(ast.Expression(check.test), "<check>", "eval"), names)) is check.passes_if
    except Exception:
        return False
