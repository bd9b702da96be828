"""The whole programs: each library's, those that concern no single one, and the samples.

Each asserts its own numbers, and starts with a header:

# stack: today tf215      where it runs with the shims; the first is enough in CI
# reference: tf115        where it runs as written, or none
# fails: some error text  what it prints without the shims, or never if it works and must not be patched
# needs: library==1.2     optional: published libraries, installed without their dependencies
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.support import stacks

PROGRAMS = stacks.ROOT / "tests" / "programs"
LIBRARIES = stacks.ROOT / "tests" / "libraries"
SAMPLES = stacks.ROOT / "tests" / "samples"
# Its only sign of age is a hint, so it keeps the installed meaning, is warned, and misses its old numbers.
ONLY_WARNED = SAMPLES / "keras" / "hard_sigmoid_slope_changed.py"
SECONDS = 900


def every_program():
    return sorted([*LIBRARIES.glob("*/programs/*/*.py"), *PROGRAMS.glob("*/*.py"), *SAMPLES.glob("*/*.py")])


def header(program):
    return dict(re.findall(r"^# (stack|reference|fails|needs): (.+)$", program.read_text(encoding="utf-8"), re.M))


def environment(scratch, *path):
    """The caller's environment without their Python settings, and with this checkout's package importable."""
    site = Path(scratch, "site")
    if not site.exists():
        site.mkdir()
        (site / "compat_shims").symlink_to(stacks.ROOT / "compat_shims")
    env = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "COMPAT_SHIMS"))}
    env.update(PYTHONPATH=os.pathsep.join(map(str, [*path, site])), KERAS_HOME=str(scratch))
    env.update(TF_CPP_MIN_LOG_LEVEL="3", MPLBACKEND="Agg", CUDA_VISIBLE_DEVICES="")
    return env


def hurried_environment(scratch, *path):
    """The same, for runs whose time is not being measured."""
    env = environment(scratch, *path, stacks.ROOT / "tests" / "support" / "hurry")
    return dict(env, OPENBLAS_NUM_THREADS="1")


def patched_ids(scratch):
    """Those that the run in this folder logged."""
    records = json.loads(Path(scratch, "report.json").read_text(encoding="utf-8"))
    return {record["id"] for record in records if record["event"] == "patched"}


def copy_of(program, folder):
    """In a new folder, with the data and any helper module that lie beside it."""
    folder.mkdir(parents=True)
    if (program.parent / "data").is_dir():
        shutil.copytree(str(program.parent / "data"), str(folder / "data"))
    for helper in program.parent.glob("legacy_helpers.py"):
        shutil.copy(str(helper), str(folder))
    return Path(shutil.copy(str(program), str(folder)))


def run(program, stack, scratch, shimmed=True, skip=(), needs=()):
    """Run a copy of the program, with the data folder beside it, in an empty folder."""
    work = Path(scratch, "work")
    copy_of(program, work)
    libraries = [stacks.library_folder(need, stack) for need in [*needs, *header(program).get("needs", "").split()]]
    launcher = ["-m", "compat_shims", "run", "--report", str(Path(scratch, "report.json"))] if shimmed else []
    env = hurried_environment(scratch, *libraries)
    if skip:
        env["COMPAT_SHIMS_SKIP"] = " ".join(skip)
    if not shimmed and "compat_shims" in header(program).get("fails", ""):
        del env["PYTHONPATH"]
    return subprocess.run(
        [str(stacks.interpreter(stack)), *launcher, program.name],
        cwd=str(work),
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        timeout=SECONDS,
    )
