"""`check` beside `tf_upgrade_v2`, in processor time, on the source of three TensorFlow 1 libraries."""

import resource
import shutil
import subprocess
from pathlib import Path
from typing import Iterator, List

from benchmarks.figures import Figure
from tests.support import programs, stacks

_STACK = "today"
_LIBRARIES = {"tf-slim==1.1.0": "tf_slim", "tflearn==0.3.2": "tflearn", "dm-sonnet==1.35": "sonnet"}
_UPGRADE = "from tensorflow.tools.compatibility.tf_upgrade_v2_main import main; main()"


def check(scratch: Path) -> Iterator[Figure]:
    sources = [stacks.library_folder(requirement, _STACK) / package for requirement, package in _LIBRARIES.items()]
    trees = [_tree(sources, scratch / f"tree_{copies}", copies) for copies in (1, 2, 4)]
    ours = [_seconds(scratch, "-m", "compat_shims", "check", str(tree)) for tree in trees]
    theirs = _seconds(scratch, "-c", _UPGRADE, "--intree", str(trees[0]), "--outtree", str(scratch / "upgraded"))
    files = len(list(trees[0].rglob("*.py")))
    yield Figure(
        "tf_upgrade_v2 / check", theirs / ours[0], at_least=5, detail=f"{theirs:.1f} s / {ours[0]:.1f} s, {files} files"
    )
    growth = (ours[2] - ours[1]) / 2 / (ours[1] - ours[0])
    yield Figure(
        "check, time per file in the 3rd and 4th copy / in the 2nd",
        growth,
        detail=", ".join(f"{each:.1f} s" for each in ours),
    )


def _tree(sources: List[Path], tree: Path, copies: int) -> Path:
    for copy in range(copies):
        for source in sources:
            shutil.copytree(source, tree / str(copy) / source.name, ignore=shutil.ignore_patterns("__pycache__"))
    return tree


def _seconds(scratch: Path, *arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(stacks.interpreter(_STACK)), *arguments]
    done = subprocess.run(command, cwd=scratch, env=programs.environment(scratch), capture_output=True, text=True)
    if "Traceback" in done.stderr:
        raise SystemExit(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
