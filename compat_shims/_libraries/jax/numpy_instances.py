"""Until JAX 0.2.21, a NumPy array was an instance of `jnp.ndarray`.

The name is mostly used in annotations, where it has to stay the real class. So only a lookup inside a call of
`isinstance` gets another.
"""

import ast
import sys
from typing import Any, Dict, Optional, Set

from compat_shims._libraries.jax.shared.type_tests import class_of
from compat_shims.shim import Patch
from compat_shims.toolkit import Change, caller_era, doubt, era_of, frame_code, kept, last_line, last_name

_CHANGED = "0.2.21"


class _Lines(Dict[str, Set[int]]):
    """By file, the lines of the calls of `isinstance` that name the class."""


class _InTypeTests:
    def __init__(self, change: Change) -> None:
        self.change, self.lines = change, kept(_Lines)
        self.lenient = class_of("ndarray", self._matches)

    def __get__(self, module: Any, cls: Optional[type] = None) -> Any:
        if module is None:
            return self
        frame = sys._getframe(1)
        return self.lenient if frame.f_lineno in self.lines.get(frame_code(frame).file, ()) else vars(module)["ndarray"]

    def __set__(self, module: Any, value: Any) -> None:
        vars(module)["ndarray"] = value

    def _matches(self, value: Any) -> bool:
        if not isinstance(value, sys.modules["numpy"].ndarray):
            return isinstance(value, vars(sys.modules["jax.numpy"])["ndarray"])
        era = caller_era("jax")
        if era.precedes(_CHANGED):
            self.change.note(because=era.because())
        elif era.is_unsure_of(_CHANGED):
            doubt(era, "Whether a NumPy array is an instance of jnp.ndarray", _CHANGED)
        return era.precedes(_CHANGED)


def _watch_type_tests(change: Change) -> None:
    code = change.code
    if code is None or code.facts is None:
        return
    era = era_of(code, "jax")
    # Nobody can settle a doubt about an installed package's own tests.
    if not era.precedes(_CHANGED) and (code.is_installed or not era.is_unsure_of(_CHANGED)):
        return
    calls = [node for node in ast.walk(code.facts.tree) if isinstance(node, ast.Call) and _is_type_test(node)]
    if calls and not kept(_Lines):
        change.set_descriptor(sys.modules["jax.numpy"], "ndarray", _InTypeTests(change))
    if calls:
        kept(_Lines)[code.file] = {line for call in calls for line in range(call.lineno, last_line(call) + 1)}


def _is_type_test(call: ast.Call) -> bool:
    """A test that names NumPy's class too gives the same answer in either meaning."""
    names = [node for each in call.args[1:] for node in ast.walk(each) if isinstance(node, ast.Attribute)]
    return last_name(call.func) == "isinstance" and [each.attr for each in names].count("ndarray") == 1


SHIMS = [
    Patch(
        "jax.numpy.ndarray.instances",
        _watch_type_tests,
        per_file=True,
        mentioning="ndarray",
        versions=">=" + _CHANGED,
        reason="A NumPy array was an instance of jnp.ndarray, and is no longer.",
        fix="write isinstance(x, (np.ndarray, jax.Array))",
    )
]
