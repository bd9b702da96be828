"""Run a script or module with the shims on, as `python` would run it.

compat-shims run train.py --epochs 3
compat-shims run --report patches.txt -m my_package.train
"""

import argparse
import atexit
import builtins
import os
import pkgutil
import runpy
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType, TracebackType
from typing import Optional

from compat_shims._entry import summary
from compat_shims._entry.cli import Misuse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] [--report FILE] (SCRIPT | -m MODULE) [ARG ...]"
    parser.add_argument("--report", metavar="FILE", help="write a summary of the patches used; JSON for a .json name")
    parser.add_argument("-m", dest="is_module", action="store_true", help="the program is a module's name")
    parser.add_argument("program", nargs=argparse.REMAINDER, help="the script or module, then its own arguments")


def execute(options: argparse.Namespace) -> int:
    program = options.program[1:] if options.program[:1] == ["--"] else options.program
    if not program:
        raise Misuse("name a script, or a module after -m")
    if not options.is_module and not os.path.exists(program[0]):
        raise Misuse(f"cannot open {program[0]!r}: no such file")
    if not options.is_module and program[0].lower().endswith(".ipynb"):
        raise Misuse("a notebook needs a kernel; put `import compat_shims` in its first cell, and run it as usual")
    if options.report:
        _report_at_exit(os.path.abspath(options.report), program[0])

    # Pickling and spawned workers find the program through sys.modules, also after it has ended.
    main = sys.modules["__main__"] = ModuleType("__main__")
    vars(main)["__builtins__"] = builtins
    sys.argv[:] = program
    try:
        if options.is_module:
            sys.path[0] = os.getcwd()
            runpy._run_module_as_main(program[0])  # type: ignore[attr-defined]
        elif pkgutil.get_importer(program[0]) is not None:
            sys.path[0] = os.path.abspath(program[0])
            runpy._run_module_as_main("__main__", alter_argv=False)  # type: ignore[attr-defined]
        else:
            _run_script(main, program[0])
    except Exception as error:
        traceback = _past_launcher(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(traceback), traceback)
        return 1
    return 0


def _run_script(main: ModuleType, script: str) -> None:
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    main.__file__ = os.path.abspath(script)
    main.__loader__ = SourceFileLoader("__main__", main.__file__)
    with open(script, "rb") as file:
        code = compile(file.read(), main.__file__, "exec", dont_inherit=True)
    exec(code, vars(main))


def _past_launcher(traceback: Optional[TracebackType]) -> Optional[TracebackType]:
    while traceback is not None and traceback.tb_frame.f_globals.get("__name__") in (__name__, "runpy"):
        traceback = traceback.tb_next
    return traceback


def _report_at_exit(path: str, program: str) -> None:
    if path.endswith((".py", ".ipynb")) or path == os.path.abspath(program):
        raise Misuse(f"--report would overwrite the source file {path!r}; name the report first, then the program")
    try:
        # A long run must not end in finding that the report cannot be written.
        open(path, "a").close()
    except OSError as error:
        raise Misuse(f"cannot write the report: {error}") from None
    process = os.getpid()
    atexit.register(lambda: summary.write(path) if os.getpid() == process else None)
