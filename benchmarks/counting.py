"""Counting instructions with valgrind, since timings on a shared machine cannot show 3%."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import List, Optional, Sequence

from tests.support import programs, stacks

# What comes before this line of a script runs, but is not counted.
START = """
import os, subprocess
if "VALGRIND" in os.environ:
    subprocess.run(["callgrind_control", "-i", "on", str(os.getpid())], check=True, capture_output=True)
"""
# Idle threads spin for as long as they happen to wait.
_STEADY = {
    "PYTHONHASHSEED": "0",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TF_ENABLE_ONEDNN_OPTS": "0",
}


def instructions(scripts: Sequence[str], scratch: Path, package: Optional[Path] = None) -> List[int]:
    """What each script executes on today's stack."""
    if not shutil.which("valgrind"):
        raise SystemExit("This part of the benchmark needs valgrind.")
    environment = {**programs.environment(scratch, *filter(None, [package])), **_STEADY}
    python = str(stacks.interpreter("today"))

    def count(number: int) -> int:
        script = scratch / f"counted_{number}.py"
        script.write_text(scripts[number] + "\nimport os\nos._exit(0)\n")
        tool = ["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]
        if START in scripts[number]:
            tool = ["--tool=callgrind", "--instr-atstart=no", "--callgrind-out-file=/dev/null"]
        # The first run writes the bytecode.
        subprocess.run([python, script], env=environment, check=True, capture_output=True)
        command = ["valgrind", *tool, python, str(script)]
        done = subprocess.run(command, env={**environment, "VALGRIND": "1"}, check=True, capture_output=True, text=True)
        return int(re.findall(r"I +refs: +([\d,]+)", done.stderr)[-1].replace(",", ""))

    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(count, range(len(scripts))))
