"""The rows of the matrix, and what becomes of one sample program in one of them."""

import re
import tempfile

from tests.support import programs

PASSES, EXPLAINED, FAILS = "passes", "is told cause and cure", "fails"
_KERAS_2 = ["1.13", "1.14", "1.15", *(f"2.{minor}" for minor in range(16))]
# Each minor release of Keras 3 goes with a TensorFlow of its time.
_KERAS_3 = {
    "2.16": (0, 1, 2, 3),
    "2.17": (4,),
    "2.18": (5, 6, 7),
    "2.19": (8, 9, 10),
    "2.20": (11, 12),
    "2.21": (13, 14),
    "2.22": (15, 16),
}
# By name: the stack, and the packages that go in front of its own.
ROWS = {
    **{release: (f"tensorflow-{release}", []) for release in _KERAS_2},
    **{
        f"{release}/3.{minor}": (f"tensorflow-{release}", [f"keras==3.{minor}.*"])
        for release, minors in _KERAS_3.items()
        for minor in minors
    },
}
SAMPLES = sorted(programs.SAMPLES.glob("*/*.py"))
_OUR_ERROR = re.compile(r"(?m)^[\w.]+: .*compat_shims: ")


def outcome(sample, stack, needs=()):
    """One of the three words, and the program's output."""
    with tempfile.TemporaryDirectory() as scratch:
        done = programs.run(sample, stack, scratch, needs=needs)
    if done.returncode == 0 and "so the program goes on without it" not in done.stdout:
        return PASSES, done.stdout
    last_error = done.stdout.rpartition("Traceback (most recent call last)")[2]
    # A sample that runs as it is, with no proof of its age, keeps the installed meaning and is told how to state one.
    is_warned = "\nAssertionError" in last_error and "add the comment `# compat-shims: keras<" in done.stdout
    return EXPLAINED if is_warned or _OUR_ERROR.search(last_error) else FAILS, done.stdout
