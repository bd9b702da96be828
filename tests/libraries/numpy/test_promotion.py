"""NumPy 1's arithmetic in the circumstances of a real process."""

import subprocess

import pytest

from tests.support import programs, stacks

PROGRAM = """# compat-shims: numpy<2
import _thread, cProfile, os, pickle, sys, threading, time
from concurrent.futures import ThreadPoolExecutor
import compat_shims
import numpy as np

floats, half = np.ones(2, "f"), np.float64(0.5)

def is_old():
    return (floats * half).dtype == np.float32 and np.uint8(200) + 100 == 300

assert cProfile.Profile().runcall(is_old)
assert all(each.dtype == np.float32 for each in (floats * half for _ in range(3)))

try:
    floats + np.ones(3)
except ValueError:
    assert is_old()

class Tagged(np.ndarray):
    def __array_ufunc__(self, ufunc, method, *operands, **options):
        assert ufunc is vars(np)["multiply"]
        return getattr(ufunc, method)(*map(np.asarray, operands), **options).view(Tagged)

assert (type(half * floats.view(Tagged)), (floats.view(Tagged) * half).dtype) == (Tagged, np.float32)

same = pixels = np.full(2, 200, "u1")
pixels += 300
assert pixels is same and pixels[0] == 244

assert type(np.maximum) is np.ufunc and pickle.loads(pickle.dumps(np.maximum)) is np.maximum
assert np.ufunc.__call__(np.maximum, 1, 2) == np.sqrt.__call__(4) == np.frompyfunc(max, 2, 1).__call__(1, 2) == 2
assert np.maximum(floats, half, dtype=float).dtype == np.float64

if hasattr(os, "fork"):
    if not os.fork():
        os._exit(not is_old())
    assert os.wait()[1] == 0

# Each file is dated as it first computes, which here several threads do at once.
sys.setswitchinterval(1e-6)
with ThreadPoolExecutor(4) as pool:
    for number in range(40):
        code, barrier = compile("(floats * half).dtype", f"<formula {number}>", "eval"), threading.Barrier(4)
        found = pool.map(lambda _: (barrier.wait(), eval(code, globals()))[1], range(4))
        assert set(found) == {floats.dtype}

out = np.zeros(2)
_thread.start_new_thread(vars(np)["add"], (floats, 1, out))
while not out[0]:
    time.sleep(0.001)

compat_shims.uninstall()
assert (floats * half).dtype == np.float64 and type(vars(np.ufunc)["__call__"]) is type(int.__add__)
compat_shims.install()
np.float_
assert is_old()

class Late:
    def __del__(self, floats=floats, pixel=pixels[0], repr=repr, write=os.write):
        floats * 2 + pixel * 1, repr(pixel)
        write(1, b"finalized")

sys.late = Late()
"""


@pytest.mark.stack
@pytest.mark.parametrize(
    "stack", ["today", *(pytest.param(name, marks=pytest.mark.slow) for name in ("tf219", "python315"))]
)
def test_in_threads_children_subclasses_and_finalizers(tmp_path, stack):
    (tmp_path / "program.py").write_text(PROGRAM)
    command = [str(stacks.interpreter(stack)), str(tmp_path / "program.py")]
    done = subprocess.run(command, env=programs.hurried_environment(tmp_path), capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "finalized") and "Traceback" not in done.stderr, done.stderr
