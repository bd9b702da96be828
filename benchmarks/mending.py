"""How many of the sample programs pass: with us, with the usual workarounds, and after `fix`."""

import re
import shutil
import statistics
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable, Iterator, List, Optional, Sequence

from benchmarks.figures import Figure
from tests.support import programs, stacks


def beside_alternatives(scratch: Path) -> Iterator[Figure]:
    for title, folders, alternative, edit in [
        ("TensorFlow 1", ["tf1", "slim"], "tf.compat.v1", _on_compat_v1),
        ("Keras 1 and 2", ["keras"], "tf-keras", _on_tf_keras),
    ]:
        originals = _copies(folders, scratch / "shimmed")
        goal = sum(file.name != programs.ONLY_WARNED.name for file in originals)
        yield _count(f"{title} programs that pass with compat_shims", originals, _failing(originals, True), goal)
        edited = _copies(folders, scratch / "edited", edit)
        yield _count(f"{title} programs that pass with {alternative}", edited, _failing(edited, False, "today-extras"))


def after_fix(scratch: Path) -> Iterator[Figure]:
    """Each program gets a folder, so that its helper module has only what it has asked for itself."""
    samples = [file for name in ("tf1", "keras", "numpy") for file in sorted((programs.SAMPLES / name).glob("*.py"))]
    files = _fixed(samples, scratch / "fixed")
    rest = _failing(files, shimmed=False)
    yield _count("programs that pass after fix, with no compat_shims", files, rest, 0.85 * len(files))
    goal = sum(file.name != programs.ONLY_WARNED.name for file in rest)
    yield _count("the rest, with compat_shims", rest, _failing(rest, shimmed=True), goal)
    of_keras = [file for file in samples if file.parent.name == "keras" and file.stem in {each.stem for each in rest}]
    moved = _fixed(of_keras, scratch / "moved", "today-extras", "--to", "tf-keras")
    title = "of the Keras programs that are left, those that pass after fix --to tf-keras"
    yield _count(title, moved, _failing(moved, False, "today-extras"))
    slim = _fixed(sorted((programs.SAMPLES / "slim").glob("*.py")), scratch / "slim")
    yield _count("tf_slim programs that pass after fix, with no compat_shims", slim, _failing(slim, shimmed=False))
    yield _size_of_helpers(files + slim)


def _size_of_helpers(files: List[Path]) -> Figure:
    helpers = [helper for file in files for helper in file.parent.glob("legacy_helpers.py")]
    sizes = [len(helper.read_text().splitlines()) for helper in helpers]
    detail = f"{len(helpers)} of {len(files)} programs get one; the largest has {max(sizes)}"
    return Figure("lines in the helper module, median", statistics.median(sizes), detail=detail)


def _fixed(samples: List[Path], target: Path, stack: Optional[str] = None, *options: str) -> List[Path]:
    files = [programs.copy_of(sample, target / sample.stem) for sample in samples]
    for name in {stack or _stack(file) for file in files}:
        own = [str(file) for file in files if (stack or _stack(file)) == name]
        command = [str(stacks.interpreter(name)), "-m", "compat_shims", "fix", "--write", *options, *own]
        subprocess.run(command, env=programs.environment(target), capture_output=True)
    return files


def _on_compat_v1(text: str) -> str:
    return text.replace("import tensorflow as tf\n", "import tensorflow.compat.v1 as tf\ntf.disable_v2_behavior()\n")


def _on_tf_keras(text: str) -> str:
    text = re.sub(r"(?m)^from keras\b", "from tf_keras", text)
    return text.replace("import numpy", "import os\nos.environ['TF_USE_LEGACY_KERAS'] = '1'\nimport numpy", 1)


def _copies(folders: Sequence[str], target: Path, edit: Callable[[str], str] = str) -> List[Path]:
    for folder in folders:
        shutil.copytree(programs.SAMPLES / folder, target / folder)
    files = [file for folder in folders for file in sorted((target / folder).glob("*.py"))]
    for file in files:
        file.write_text(edit(file.read_text()))
    return files


def _stack(file: Path) -> str:
    return programs.header(file)["stack"]


def _failing(files: List[Path], shimmed: bool, stack: Optional[str] = None) -> List[Path]:
    def fails(file: Path) -> bool:
        with tempfile.TemporaryDirectory() as scratch:
            return programs.run(file, stack or _stack(file), scratch, shimmed).returncode != 0

    with ThreadPoolExecutor(2) as pool:
        return [file for file, failed in zip(files, pool.map(fails, files)) if failed]


def _count(name: str, files: List[Path], failing: List[Path], goal: Optional[float] = None) -> Figure:
    passed = len(files) - len(failing)
    names = "; failing: " + ", ".join(file.stem for file in failing) if goal and failing else ""
    return Figure(name, passed, at_least=goal, detail=f"of {len(files)}{names}")
