# stack: today
# reference: tf115
# fails: has no attribute
"""The standard library's removed names and modules, with the values that they had."""
import base64
import cgi
import collections
import fractions
import inspect
import os
import sys
import time


def standard_library():
    def layer(x, units=2, *more, **options):
        pass

    assert isinstance({}, collections.MutableMapping) and time.clock() > 0
    assert inspect.getargspec(layer) == (["x", "units"], "more", "options", (2,))
    assert inspect.formatargspec(*inspect.getargspec(layer)) == "(x, units=2, *more, **options)"
    assert base64.decodestring(base64.encodestring(b"a")) == b"a" and fractions.gcd(6, -4) == -2
    assert cgi.escape("<'\">", True) == "&lt;'&quot;&gt;"


def modules_loaded_by_path():
    import imp

    os.makedirs("configs/package")
    for path in ("configs/small.py", "configs/package/__init__.py"):
        with open(path, "w") as file:
            file.write("runs = globals().get('runs', 0) + 1")
    module = imp.load_source("small", "configs/small.py")
    assert module.runs == 1 and sys.modules["small"] is module
    assert imp.load_module("small", *imp.find_module("small", ["configs"])) is module and module.runs == 2
    assert imp.load_module("package", *imp.find_module("package", ["configs"])).__path__[0].endswith("package")


standard_library()
modules_loaded_by_path()
