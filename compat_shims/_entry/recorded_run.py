"""The process of one compared run: the probes are attached, and the program is run as `compat-shims run` would."""

import atexit
import json
import sys
from argparse import Namespace
from contextlib import suppress
from typing import List

import compat_shims
from compat_shims._entry.commands import run
from compat_shims._libraries.probes.tape import Tape
from compat_shims._tools.compare import attaching


def main(plan_file: str, program: List[str]) -> int:
    with open(plan_file, encoding="ascii") as file:
        plan = json.load(file)

    def finish() -> None:
        tape.write({"versions": attaching.versions(), "log": compat_shims.report()})
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()

    tape = Tape(plan["tape"], plan, finish)
    atexit.register(finish)
    attaching.start(tape)
    return run.execute(Namespace(program=program, is_module=plan["is_module"], report=None))
