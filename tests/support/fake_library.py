"""A small library with a catalog of its own, on which the engine is tested."""

LIBRARY = """
from fakelib import maths, old_ways
__version__ = "2.0.0rc1"

def new_name(x=1):
    return x * 2

def scale(x, factor=1):
    return x * factor

class Model:
    def __init__(self, learning_rate=1):
        self.learning_rate = learning_rate

    def fit(self, epochs=1):
        return epochs
"""

MATHS = """
def keep(share):
    return 1 - share

def modern():
    pass

dated = fresh = modern
"""

CATALOG = """
from compat_shims.shim import Adapt, Alias, Clue, Explain, Fallback, Meaning, Namespace

def fit_twice(model):
    return model.fit(2)

def broken():
    raise ZeroDivisionError("a fault in the shim")

def broken_adapter(call):
    raise ZeroDivisionError("a fault in the shim")

SHIMS = [
    Alias("fakelib.old_name", "fakelib.new_name", removed="2.0"),
    Alias("fakelib.old_maths", "fakelib.maths", removed="2.0"),
    Alias("fakelib.maths.OldModel", "fakelib.Model", removed="2.0"),
    Namespace("fakelib.engine.core", "fakelib.maths", removed="2.0"),
    Fallback("fakelib.Model.fit_twice", fit_twice, removed="2.0"),
    Fallback("fakelib.rough", abs, fidelity="approximate", reason="It ignores the sign."),
    Fallback("fakelib.Future", fidelity="placeholder", reason="Nothing is one.", added="3.0"),
    Fallback("fakelib.broken", build=broken),
    Explain("fakelib.lite", reason="It moved to another package.", fix="pip install fakelite"),
    Adapt("fakelib.Model", renamed={"lr": "learning_rate"}, changed="2.0"),
    Adapt("fakelib.scale", broken_adapter, changed="2.0"),
    Meaning("fakelib.maths.keep", "fakelib.old_ways.keep", changed="1.5"),
    Clue("fakelib", before="1.5", name="fakelib.maths.keep", keyword="keep_prob"),
    Clue("fakelib", since="2.0", name="fakelib.maths.modern"),
    Fallback("fakelib.Model.fit_slowly", fit_twice, removed="1.5"),
    Clue("fakelib", before="1.5", attribute="fit_slowly"),
    Clue("fakelib", before="1.5", name="fakelib.maths.dated", is_hint=True),
    Clue("fakelib", since="2.0", name="fakelib.maths.fresh", is_hint=True),
] + [Alias("fakelib.many_%d" % number, "fakelib.new_name", removed="1.5") for number in range(300)]
"""

# Programs import this in place of compat_shims.
ACTIVATION = """
import compat_shims
from compat_shims.shim import Library

compat_shims.register(Library("fakelib", "Fakelib", catalog="fake_catalog", modern_since="2.0"))
compat_shims.install()
"""


def install(sandbox):
    sandbox.install("fakelib/__init__.py", LIBRARY)
    sandbox.install("fakelib/maths.py", MATHS)
    sandbox.install("fakelib/old_ways.py", "def keep(keep_prob):\n    return keep_prob\n")
    sandbox.install("fake_catalog/__init__.py")
    sandbox.install("fake_catalog/changes.py", CATALOG)
    sandbox.install("shims_on.py", ACTIVATION)
    sandbox.install("fake_command.py", "import shims_on, runpy\nrunpy.run_module('compat_shims', run_name='__main__')")
    sandbox.program = "fake_command"
    return sandbox
