"""Keeping a run from changing the user's files. The kernel does it, so it holds for compiled code and children too."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from typing import Any, Callable, Dict, List, Tuple

from compat_shims._tools.compare.protection import copies, landlock, overlay, system_calls
from compat_shims._tools.compare.recordings import Trouble

_NO_WAY = (
    "this system gives no way to keep the program from overwriting your files, which takes Linux with user "
    "namespaces or Landlock. With --unguarded it runs in a copy of the working folder, and whatever it writes "
    "elsewhere is really written."
)
_READ_ONLY = "It ran in a copy of the working folder, and could not write anywhere else."
Start = Callable[[List[str], str, Dict[str, str], Any], "subprocess.Popen[bytes]"]


def start(launch: Start, program: List[str], scratch: str, shared: str, unguarded: bool) -> Tuple[Any, str]:
    """The process from `launch(program, folder, variables, prepare)`, and what to add if that fails.

    Only what it writes in `shared` is sure to be seen outside.
    """
    here, is_linux = os.getcwd(), sys.platform == "linux"
    if is_linux and not unguarded:
        places = [here, os.path.dirname(os.path.abspath(program[0])), os.path.expanduser("~")]
        with suppress(subprocess.SubprocessError):
            prepare = _bound(overlay.enter, os.path.join(scratch, "layers"), shared, places)
            return launch(program, here, {}, prepare), ""
    if not unguarded and not (is_linux and landlock.version()):
        raise Trouble(_NO_WAY)
    copy = os.path.join(scratch, "copy")
    folder, program = copies.make(here, program, copy, scratch, may_link=not unguarded)
    variables = {"TMPDIR": tempfile.mkdtemp(dir=shared), "PWD": folder}
    if unguarded:
        return launch(program, folder, variables, _bound(lambda: None) if is_linux else None), ""
    try:
        return launch(program, folder, variables, _bound(landlock.allow_only, [copy, shared])), _READ_ONLY
    except subprocess.SubprocessError:
        raise Trouble(_NO_WAY) from None


def _bound(protect: Callable[..., None], *arguments: Any) -> Callable[[], None]:
    def prepare() -> None:
        protect(*arguments)
        system_calls.end_with_parent()

    return prepare
