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
OLD, NEW = "300", "44"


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
    (tmp_path / "requirements.txt").write_text(pins)
    (tmp_path / "pixels.py").write_text(SUM + ending)
    command = [str(stacks.interpreter("today")), str(tmp_path / "pixels.py")]
    env = programs.hurried_environment(tmp_path)
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == expected
    assert ("compat_shims" in done.stderr) == (expected == OLD) and "Traceback" not in done.stderr
