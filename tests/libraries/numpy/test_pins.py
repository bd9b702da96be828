"""A pin or a statement of NumPy 1 dates a program that shows its age in no other way."""

import subprocess

import pytest

from tests.support import programs, stacks

# The object on `sys` is finalized after Python has emptied our modules.
SUM = """import sys, compat_shims
import numpy as np
print(np.uint8(200) + 100)
sys.late = type("Late", (), {"__del__": lambda self: None})()
"""
TRACED = """
@tf.function
def traced():
    floats, half = np.ones(2, "f"), np.float64(0.5)
    print(np.multiply(floats, half).dtype, floats.clip(0, half).dtype)
traced()
"""
OLD, NEW = "300", "44"


def output_of(folder, pins, script):
    (folder / "requirements.txt").write_text(pins)
    (folder / "pixels.py").write_text(script)
    command = [str(stacks.interpreter("today")), str(folder / "pixels.py")]
    return subprocess.run(command, env=programs.hurried_environment(folder), capture_output=True, text=True, check=True)


@pytest.mark.stack
@pytest.mark.parametrize(
    "pins, ending, expected",
    [
        ("numpy<2", "", OLD),
        ("six\r\nnumpy==1.19.5\r\n", "", OLD),
        ("", "# compat-shims: numpy<2", OLD),
        ("numpy>=1.19,<3", "", NEW),
        ("numpy==2.1.0", "", NEW),
        ("numpy<2", "np.concat", NEW),
        ("numpy<2", "# compat-shims: numpy>=2", NEW),
    ],
)
def test_which_programs_are_old(tmp_path, pins, ending, expected):
    done = output_of(tmp_path, pins, SUM + ending)
    assert done.stdout.strip() == expected
    assert ("compat_shims" in done.stderr) == (expected == OLD) and "Traceback" not in done.stderr


@pytest.mark.stack
def test_a_pin_is_heeded_where_tensorflow_imports_numpy_and_traces_the_code(tmp_path):
    script = SUM.replace("import numpy", "import tensorflow as tf, numpy") + TRACED
    assert output_of(tmp_path, "numpy<2", script).stdout.split() == [OLD, "float32", "float32"]


@pytest.mark.stack
@pytest.mark.parametrize("imports", ["numpy as np, helpers.sums", "helpers.sums, numpy as np"])
def test_a_comment_is_heeded_in_a_file_that_is_not_the_one_to_import_numpy(tmp_path, imports):
    (tmp_path / "helpers").mkdir()
    (tmp_path / "helpers" / "sums.py").write_text("# compat-shims: numpy<2\ndef more(x):\n    return x + 100")
    script = f"import compat_shims, {imports}\nprint(helpers.sums.more(np.uint8(200)), np.uint8(200) + 100)"
    assert output_of(tmp_path, "", script).stdout.split() == [OLD, NEW]
