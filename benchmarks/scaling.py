"""What dating costs in a program of very many files, and in one with a very large file."""

import os
import subprocess
from pathlib import Path
from typing import Iterator, Tuple

from benchmarks.figures import Figure
from tests.support import programs, stacks

MODULES = 1500
RUNS = 5
_MODULE = "import jax.numpy as jnp\ndef layer_{0}(x):\n    return jnp.tanh(x) + {0}\n"


def large_programs(scratch: Path) -> Iterator[Figure]:
    for number in range(MODULES):
        (scratch / f"part_{number}.py").write_text(_MODULE.format(number))
    rows = "".join(f"    [{', '.join(str((row * 31 + each) % 97) for each in range(20))}],\n" for row in range(21_500))
    (scratch / "table.py").write_text(f"import math\nROWS = [\n{rows}]\n")
    for name, imports in [
        (f"{MODULES} modules, each in an import statement", "\n".join(f"import part_{n}" for n in range(MODULES))),
        (f"{MODULES} modules, by computed names", f"for n in range({MODULES}):\n    __import__(f'part_{{n}}')"),
        (f"a data module of {len(rows) / 1e6:.1f} MB", "import table"),
    ]:
        (bare_time, bare_memory), (time, memory) = (_least(scratch, start, imports) for start in ("", "compat_shims, "))
        yield Figure(f"{name}: seconds added", max(time - bare_time, 0), 1, detail=f"{time:.2f} s / {bare_time:.2f} s")
        yield Figure(f"{name}: memory, on / off", memory / bare_memory, 1.2, detail=f"{memory} MB / {bare_memory} MB")


def _least(scratch: Path, start: str, imports: str) -> Tuple[float, int]:
    """The least processor time and peak memory of a whole process, over several runs. The first writes the bytecode."""
    (scratch / "main.py").write_text(f"import {start}jax.numpy\n{imports}\n")
    command, runs = [str(stacks.interpreter("today")), "main.py"], []
    for _ in range(RUNS + 1):
        process = subprocess.Popen(command, cwd=scratch, env=programs.environment(scratch))
        _, process.returncode, usage = os.wait4(process.pid, 0)
        if process.returncode:
            raise SystemExit("The program failed.")
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024))
    return min(time for time, _ in runs[1:]), min(memory for _, memory in runs[1:])
