"""Models that one Keras saved without the shims, loaded by another with them."""

import hashlib
import json
import subprocess
import tempfile
from pathlib import Path

from tests.support import programs, stacks

HERE = Path(__file__).parent / "programs"
# In the order of their release: the stack, and the package on it.
KERASES = {
    "2.2.4": ("tf115", "keras"),
    "tf1.15": ("tf115", "tf.keras"),
    "tf2.2": ("tf22", "tf.keras"),
    "tf2.3": ("tf23", "tf.keras"),
    "2.10": ("tf210", "tf.keras"),
    "2.15": ("tf215", "tf.keras"),
    "3.10": ("tf219", "tf.keras"),
    "3.16": ("today", "tf.keras"),
}


def files_of(writer):
    stack, package = KERASES[writer]
    folder = stacks.HOME / "travel" / writer
    with stacks.built_once(folder, hashlib.sha256((HERE / "write.py").read_bytes()).hexdigest()) as is_needed:
        if is_needed:
            folder.mkdir()
            _run(stack, HERE / "write.py", package, folder)
    return sorted(path for path in folder.iterdir() if path.suffix in (".h5", ".keras", ".folder"))


def outcomes(reader, files):
    """By writer and file name, and then the reader's log."""
    stack, package = KERASES[reader]
    with tempfile.NamedTemporaryFile() as results:
        log = _run(stack, "-m", "compat_shims", "run", HERE / "read.py", package, results.name, *files)
        return {"/".join(Path(path).parts[-2:]): outcome for path, outcome in json.load(results).items()}, log


def _run(stack, *arguments):
    with tempfile.TemporaryDirectory() as scratch:
        done = subprocess.run(
            [stacks.interpreter(stack), *arguments],
            cwd=scratch,
            env=programs.hurried_environment(scratch),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
    assert done.returncode == 0, done.stdout
    return done.stdout
