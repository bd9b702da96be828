"""The standard library's ways to start a process, made to pass the shims on. This loads at activation."""

import os

from compat_shims._engine.process import state

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ENVIRONMENT_POSITION = 10


def watch_os() -> None:
    """The other `exec` and `spawn` functions call these."""
    real_system, real_execv, real_execve = os.system, os.execv, os.execve

    def system(command: "Any") -> int:
        with _children().inherited_by(command):
            return real_system(command)

    def execv(path: "Any", argv: "Any") -> "Any":
        with _children().inherited_by(argv):
            return real_execv(path, argv)

    def execve(path: "Any", argv: "Any", env: "Any") -> "Any":
        return real_execve(path, argv, _children().environment_for(argv, env))

    for function in (system, execv, execve):
        _replace(os, function)


def watch(subprocess: "Any") -> None:
    real = subprocess.Popen.__init__

    def __init__(self: "Any", args: "Any", *more: "Any", **options: "Any") -> None:
        # An iterator could be read only once.
        command = args if isinstance(args, (str, bytes, list, tuple, os.PathLike)) else ()
        position = _ENVIRONMENT_POSITION - 1
        if len(more) > position:
            more = (*more[:position], _children().environment_for(command, more[position]), *more[position + 1 :])
        else:
            options["env"] = _children().environment_for(command, options.get("env"))
        real(self, args, *more, **options)

    _replace(subprocess.Popen, __init__)


def _replace(owner: "Any", function: "Any") -> None:
    """It keeps the real one's signature and documentation, and can be pickled by name as that could."""
    real = getattr(owner, function.__name__)
    function.__module__ = getattr(owner, "__module__", owner.__name__)
    function.__qualname__ = getattr(real, "__qualname__", function.__name__)
    function.__doc__, function.__wrapped__ = real.__doc__, real
    state.session.journal.set(owner, function.__name__, function)


def _children() -> "Any":
    from compat_shims._engine.hook import children

    return children
