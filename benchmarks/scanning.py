"""`check` beside `tf_upgrade_v2`, in processor time, on the source of TensorFlow 1 libraries."""

import resource
import shutil
import subprocess
from pathlib import Path
from typing import Iterator, List, Optional

from benchmarks.figures import Figure
from tests.support import programs, stacks

_STACK = "today"
_TURNS = 4
_LIBRARIES = {
    "tf-slim==1.1.0": "tf_slim",
    "tflearn==0.3.2": "tflearn",
    "dm-sonnet==1.35": "sonnet",
    "tensor2tensor==1.14.1": "tensor2tensor",
}
_UPGRADE = "from tensorflow.tools.compatibility.tf_upgrade_v2_main import main; main()"


def check(scratch: Path) -> Iterator[Figure]:
    """Both commands start by importing TensorFlow, so the ratio grows with the tree."""
    sources = [stacks.library_folder(requirement, _STACK) / package for requirement, package in _LIBRARIES.items()]
    small = _tree(sources[:3], scratch / "small", 1)
    # They take turns, since the machine's speed drifts. The first run also writes the bytecode.
    turns = [(_check_seconds(small, scratch), _upgrade_seconds(small, scratch)) for _ in range(_TURNS)]
    yield _ratio(small, *map(min, zip(*turns)), goal=5)
    trees = [_tree(sources, scratch / f"tree_{copies}", copies) for copies in (1, 2, 3)]
    once, twice, thrice = (_check_seconds(tree, scratch) for tree in trees)
    yield _ratio(trees[0], once, _upgrade_seconds(trees[0], scratch))
    detail = f"{once:.1f} s, {twice:.1f} s, {thrice:.1f} s"
    yield Figure("check, time for a third copy / for a second", (thrice - twice) / (twice - once), detail=detail)


def _check_seconds(tree: Path, scratch: Path) -> float:
    return seconds(scratch, "-m", "compat_shims", "check", str(tree))


def _upgrade_seconds(tree: Path, scratch: Path) -> float:
    shutil.rmtree(f"{tree}_upgraded", ignore_errors=True)
    return seconds(scratch, "-c", _UPGRADE, "--intree", str(tree), "--outtree", f"{tree}_upgraded")


def _ratio(tree: Path, ours: float, theirs: float, goal: Optional[float] = None) -> Figure:
    name = f"tf_upgrade_v2 / check, on {len(list(tree.rglob('*.py')))} files"
    return Figure(name, theirs / ours, at_least=goal, detail=f"{theirs:.1f} s / {ours:.1f} s")


def _tree(sources: List[Path], tree: Path, copies: int) -> Path:
    for copy in range(copies):
        for source in sources:
            shutil.copytree(source, tree / str(copy) / source.name, ignore=shutil.ignore_patterns("__pycache__"))
    return tree


def seconds(scratch: Path, *arguments: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(stacks.interpreter(_STACK)), *arguments]
    done = subprocess.run(command, cwd=scratch, env=programs.environment(scratch), capture_output=True, text=True)
    if "Traceback" in done.stderr:
        raise SystemExit(done.stderr)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
