"""Run a program on the libraries that it was written for and here, and say where the numbers first part.

  compat-shims compare --reference /old/env/bin/python train.py --its-own-args
  compat-shims compare --record run.npz train.py      on the old machine
  compat-shims compare --against run.npz train.py     here, or on the ported script
  compat-shims compare train.py                       print the commands that make an old environment

Both runs get the same seeds, initial weights and batches, and neither changes your files.
The exit status is 0 if they agree, 1 if they differ, and 2 if they could not be compared.
"""

import argparse
import math
import os
import shutil
import signal
import sys
import traceback
from typing import Any, Dict, List

from compat_shims._entry import comparisons, output
from compat_shims._entry.cli import MISUSE, Misuse
from compat_shims._tools.compare import comparison, stored_form
from compat_shims._tools.compare.gaps import Tolerance
from compat_shims._tools.compare.recordings import Recording, Trouble
from compat_shims._tools.compare.runs import Job

_STEPS = 20
_STATUS = {"agree": 0, "differ": 1, "undecided": MISUSE}
_INTERRUPTED = 130


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [OPTION ...] (SCRIPT | -m MODULE) [ARG ...]"
    add = parser.add_argument
    add("--reference", metavar="PYTHON", help="the interpreter of the old environment")
    add("--record", metavar="FILE", help="only run the reference, by default on this Python, and store its recording")
    add("--against", metavar="FILE", help="take the reference from a recording")
    add("--steps", type=int, metavar="N", help=f"stop after N training steps (default: {_STEPS}, or the recording's)")
    add("--rtol", type=float, default=1e-4, help="the relative tolerance (default: 1e-4)")
    add("--atol", type=float, default=1e-6, help="the absolute tolerance (default: 1e-6)")
    add("--timeout", type=float, default=300, metavar="SECONDS", help="end a run that is idle so long (default: 300)")
    add("--unguarded", action="store_true", help="run in a copy of this folder, and do not stop writes elsewhere")
    output.add_json_option(parser)
    add("-m", dest="is_module", action="store_true", help="the program is a module's name")
    add("program", nargs=argparse.REMAINDER, help="the script or module, then its own arguments")


def execute(options: argparse.Namespace) -> int:
    program = _program(options)
    _check(options)
    # So that a run is ended and its files are removed, as after Ctrl-C.
    for name in {"SIGINT", "SIGTERM", "SIGHUP"}.intersection(dir(signal)):
        signal.signal(getattr(signal, name), signal.default_int_handler)
    try:
        outcome = _carry_out(options, program)
    except (Trouble, OSError) as error:
        return _give_up(str(error), options.json)
    except KeyboardInterrupt:
        _give_up("interrupted", options.json)
        return _INTERRUPTED
    except Exception as error:
        # Python's own status for it would say that the runs differ.
        traceback.print_exc()
        return _give_up(f"a fault of compat_shims ({type(error).__name__}: {error})", options.json)
    comparisons.progress("", 0)
    if options.json:
        output.show_json(outcome)
    elif options.record:
        steps, calls = (comparisons.counted(outcome[key + "s"], key) for key in ("step", "call"))
        output.show(f"Recorded {calls} with {steps} of training in {options.record}.")
        output.show(f"Reference: {comparisons.versions(outcome['reference'])}")
    else:
        comparisons.show(outcome)
    return 0 if options.record else _STATUS[outcome["verdict"]]


def _program(options: argparse.Namespace) -> List[str]:
    program: List[str] = options.program[1:] if options.program[:1] == ["--"] else options.program
    if not program:
        raise Misuse("name a script, or a module after -m")
    if not options.is_module and not os.path.exists(program[0]):
        raise Misuse(f"cannot open {program[0]!r}: no such file")
    if not options.is_module and program[0].lower().endswith(".ipynb"):
        raise Misuse("a notebook needs a kernel; export it with `jupyter nbconvert --to script`, and compare that")
    return program


def _check(options: argparse.Namespace) -> None:
    if options.against and (options.record or options.reference):
        raise Misuse("--against takes the place of --reference and --record")
    if options.steps is not None and options.steps < 1:
        raise Misuse("--steps takes a number above 0")
    if not all(0 <= each < math.inf for each in (options.rtol, options.atol)) or not options.timeout > 0:
        raise Misuse("--rtol and --atol take a number from 0 up, and --timeout one above 0")
    if options.reference and not shutil.which(options.reference):
        raise Misuse(f"--reference takes a Python interpreter, such as env/bin/python, not {options.reference!r}")
    if options.record and os.path.exists(options.record) and not stored_form.may_be_replaced(options.record):
        raise Misuse(f"--record would overwrite {options.record!r}, which is not a recording")
    if options.record and not os.access(os.path.dirname(os.path.realpath(options.record)), os.W_OK):
        raise Misuse(f"cannot write {options.record!r}: its folder is missing or read-only")


def _carry_out(options: argparse.Namespace, program: List[str]) -> Dict[str, Any]:
    steps = options.steps or _STEPS
    job = Job(program, options.is_module, steps, options.timeout, options.unguarded, comparisons.progress)
    if options.against:
        reference = _stored(options.against, options.steps)
        job = job._replace(steps=options.steps or reference.steps)
    elif options.reference or options.record:
        python = os.path.abspath(shutil.which(options.reference or sys.executable) or sys.executable)
        reference = comparison.reference_run(job, python)
    else:
        from compat_shims._entry import old_environments

        raise Trouble(old_environments.advice(program, options.is_module))
    if not options.record:
        return comparison.against(reference, job, Tolerance(options.rtol, options.atol))
    stored_form.save(reference, os.path.realpath(options.record))
    counts = {"steps": reference.steps_taken(), "calls": len(reference.events)}
    return {"recorded": options.record, "reference": reference.versions, **counts, "notes": reference.notes}


def _stored(path: str, steps: int) -> Recording:
    reference = stored_form.load(path)
    comparison.require_results(reference)
    if steps and steps > reference.steps:
        raise Trouble(f"{path!r} was recorded with --steps {reference.steps}; record it again for more")
    return reference


def _give_up(reason: str, as_json: bool) -> int:
    comparisons.progress("", 0)
    if as_json:
        output.show_json({"verdict": "undecided", "reason": reason})
    else:
        output.show("compat-shims compare: " + reason, file=sys.stderr)
    return MISUSE
