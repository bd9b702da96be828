"""Passing the shims on to the Python processes that a program starts.

A command that may lead to Python gets child_start/ on its PYTHONPATH. The program's own environment is not changed.
"""

import os
import re
import shutil
import sys
from contextlib import contextmanager
from typing import Any, Dict, Iterator, Mapping, Optional

from compat_shims._engine.process import state

_HERE = os.path.dirname(os.path.abspath(__file__))
_START_FOLDER = os.path.join(_HERE, "child_start")
_HOME = os.path.normpath(os.path.join(_HERE, *[os.pardir] * 3))
_MESSAGE = "_COMPAT_SHIMS_PARENT"
_LEADS_TO_PYTHON = re.compile(r"(?i)python|\.(pyw?|sh|bash|bat)\b|\bmake\b")
_SHELL_WORD = re.compile(r"""[^\s;&|()"']+""")


def environment_for(command: Any, environment: Optional[Mapping[Any, Any]]) -> Optional[Mapping[Any, Any]]:
    """The environment to start a command with. It is the one given, unless the command may start Python."""
    given = os.environ if environment is None else environment
    additions = _additions(command, given)
    return {**_as_text(given), **additions} if additions else environment


@contextmanager
def inherited_by(command: Any) -> Iterator[None]:
    """For functions that take no environment. `os.environ` does not show what `putenv` sets."""
    additions = _additions(command, os.environ)
    for name, value in additions.items():
        os.putenv(name, value)
    try:
        yield
    finally:
        for name in additions:
            if name in os.environ:
                os.putenv(name, os.environ[name])
            else:
                os.unsetenv(name)


def _additions(command: Any, environment: Mapping[Any, Any]) -> Dict[str, str]:
    try:
        words = [command] if isinstance(command, (str, bytes, os.PathLike)) else command
        text, variables = " ".join(map(os.fsdecode, words)), _as_text(environment)
        may_start_python = _may_start_python(text)
    except (TypeError, ValueError):
        # The real function has its own error for this.
        return {}
    is_off = variables.get("COMPAT_SHIMS", "").strip().lower() == "off"
    if state.session.settings is None or is_off or _MESSAGE in variables or not may_start_python:
        return {}
    parent = {
        "python": (os.path.realpath(sys.prefix), sys.hexversion),
        "home": _HOME,
        "settings": state.session.settings.arguments,
    }
    path = filter(None, [_START_FOLDER, variables.get("PYTHONPATH")])
    return {"PYTHONPATH": os.pathsep.join(path), _MESSAGE: ascii(parent)}


def _as_text(environment: Mapping[Any, Any]) -> Dict[str, str]:
    return {os.fsdecode(name): os.fsdecode(value) for name, value in environment.items()}


def _may_start_python(command: str) -> bool:
    if _LEADS_TO_PYTHON.search(command) or (sys.executable and sys.executable in command):
        return True
    # Launchers such as `nohup` and `cd x &&` put the real program a few words in.
    return any(map(_is_script, _SHELL_WORD.findall(command[:1000])[:8]))


def _is_script(word: str) -> bool:
    try:
        with open(shutil.which(word) or "", "rb") as program:
            return program.read(2) == b"#!"
    except OSError:
        return False
