"""Which lines of a program can run, and so count as evidence."""

import pytest

from tests.engine.test_eras import NEW, OLD, SHOW, START

PROOF = "fakelib.many_1"
HELPERS = f"""
import fakelib

def old():
    {PROOF}

def other():
    pass

class Net:
    def build(self):
        {PROOF}

if __name__ == "__main__":
    old()
"""


def outcome(fake, rest):
    """What the program's first line computes, before the rest has run."""
    fake.write("helpers.py", HELPERS)
    fake.write("package/__init__.py", "from .inner import *")
    fake.write("package/inner.py", HELPERS)
    done = fake.run(START + SHOW + rest)
    assert done.stdout == OLD or done.stderr == ""
    return done.stdout


@pytest.mark.parametrize(
    "used",
    [
        f"def a():\n    b()\ndef b():\n    {PROOF}\na()",
        f"def main():\n    {PROOF}\nif __name__ == '__main__':\n    main()",
        f"def callback(_):\n    {PROOF}\nlist(map(callback, []))",
        f"class A:\n    def __init__(self):\n        self.go()\n    def go(self):\n        {PROOF}\nA()",
        f"class A:\n    def __len__(self):\n        {PROOF}\nclass B(A):\n    pass\nB()",
        f"class A(fakelib.Model):\n    def call(self):\n        {PROOF}\nA()",
        f"def register(f):\n    return f\n@register\ndef model():\n    {PROOF}",
        f"JOBS = []\ndef job(f):\n    JOBS.append(f)\n@job\ndef model():\n    {PROOF}",
        f"def unused(default={PROOF}):\n    pass",
        f"class Unused:\n    value = {PROOF}",
        f"def chosen():\n    {PROOF}\nglobals().get('x')",
        f"import unittest\nclass Test(unittest.TestCase):\n    def test_it(self):\n        {PROOF}",
        f"FLAG = False\nFLAG = bool([])\nif FLAG:\n    {PROOF}",
        f"def train(legacy=False):\n    if legacy:\n        {PROOF}\ntrain()\ntrain(bool([]))",
        f"import argparse\nargs = argparse.Namespace(version=2)\nif args.version == 1:\n    {PROOF}",
        f"import argparse\nargs = argparse.Namespace()\nif hasattr(args, 'seed'):\n    {PROOF}",
        f"model_version = str(2)\nif model_version == '1':\n    {PROOF}",
        "import helpers\nhelpers.old()",
        "from helpers import old as renamed\nrenamed()",
        "from helpers import *\nold()",
        "import package\npackage.old()",
        "import helpers\ngetattr(helpers, 'other')()",
        "from helpers import Net\ndef go(net):\n    net.build()\ngo(Net())",
        "def later():\n    import helpers\n    helpers.old()\nlater()",
    ],
)
def test_what_can_run_is_evidence(fake, used):
    assert outcome(fake, used) == OLD


@pytest.mark.parametrize(
    "unused",
    [
        "import helpers\nhelpers.other()",
        "from helpers import old, other\nother()",
        "from helpers import *\nother()",
        "import package\npackage.other()",
        "from helpers import Net\nNet()",
        "from helpers import Net\nimport sys\nNet(), hasattr(sys, 'x') and sys.build",
        f"def used():\n    local: {PROOF} = 1\nused()",
        f"import sys\nsys.exit()\n{PROOF}",
        f"while 0:\n    {PROOF}",
        f"def train(epochs, legacy=False):\n    if legacy:\n        {PROOF}\ntrain(1)",
        f"version = fakelib.__version__.split('.')\nif version[0] == '0':\n    {PROOF}",
        f"def read(x):\n    if hasattr(x, 'graph'):\n        {PROOF}\nread(1)",
    ],
)
def test_what_cannot_run_is_no_evidence(fake, unused):
    assert outcome(fake, unused) == NEW


def test_an_annotation_counts_only_if_it_is_evaluated(fake):
    if "3.6" in fake.call("-V").stdout:
        pytest.skip("every annotation is evaluated")
    program = START + SHOW + f"def f(x: {PROOF}):\n    pass\nf(1)"
    assert fake.run("from __future__ import annotations\n" + program).stdout == NEW


def test_a_module_found_after_the_path_has_grown_is_used_only_as_far_as_it_is_named(fake):
    fake.write("lib/helpers.py", HELPERS)
    program = START + "import sys\nsys.path.append('lib')\nimport helpers\n" + SHOW
    assert fake.run(program + "helpers.other()").stdout == NEW
    assert fake.run(program + "helpers.old()").stdout == OLD


def test_a_module_that_is_imported_by_a_computed_name_may_be_used_whole(fake):
    fake.write("helpers.py", HELPERS)
    assert fake.run(START + "import importlib\nimportlib.import_module('help' + 'ers')\n" + SHOW).stdout == OLD


@pytest.mark.parametrize("taking", ["from common import *", "from common import lib", "from outer import *"])
def test_a_library_that_another_file_hands_on_is_still_the_library(fake, taking):
    fake.write("common.py", "import fakelib as lib")
    fake.write("outer.py", "from common import *")
    assert fake.run(f"import shims_on\n{taking}\nprint(lib.maths.keep(0.75))\nlib.many_1").stdout == OLD


def test_a_look_alike_that_another_file_hands_on_is_not(fake):
    fake.write("common.py", "import fakelib\nclass lib:\n    many_1 = 1")
    assert outcome(fake, "from common import *\nlib.many_1") == NEW


@pytest.mark.parametrize(("rest", "expected"), [(PROOF, OLD), ("from helpers import old, other\nother()", NEW)])
def test_a_script_is_dated_when_a_launcher_has_loaded_its_libraries(fake, rest, expected):
    fake.write("helpers.py", HELPERS)
    fake.write("job.py", "import fakelib\n" + SHOW + rest)
    assert fake.run(START + "import runpy\nrunpy.run_path('job.py', run_name='__main__')").stdout == expected


def test_a_data_module_is_not_parsed_but_its_imports_are_followed(fake):
    fake.write("helpers.py", HELPERS)
    fake.write("data.py", "from helpers import old\nVALUES = [" + "1.5, " * 20_000 + "]")
    check = "from compat_shims._engine.dating import running\nassert running.code_at(data.__file__).facts is None\n"
    assert fake.run(START + SHOW + "import data\n" + check).stdout == OLD


@pytest.mark.parametrize(
    "receiver",
    [
        "model = fakelib.Model()",
        "from builders import build\nmodel = build()",
        "from builders import pair\n_, model = pair()",
        "from builders import Trainer\nmodel = Trainer().model",
        "for model in [fakelib.Model()]:\n    pass",
        "class Mine(fakelib.Model):\n    pass\nmodel = Mine()",
    ],
)
def test_a_method_of_the_librarys_object_is_proof(fake, receiver):
    fake.write(
        "builders.py",
        """
        import fakelib
        def build():
            return fakelib.Model()
        def pair():
            return "name", build()
        class Trainer:
            def __init__(self):
                self.model = build()
        """,
    )
    fake.write("training.py", "def train(net):\n    net.fit_slowly()")
    assert fake.run(START + SHOW + receiver + "\nimport training\ntraining.train(model)").stdout == OLD


def test_a_subclass_that_defines_the_method_shows_nothing(fake):
    assert (
        outcome(fake, "class Mine(fakelib.Model):\n    def fit_slowly(self):\n        pass\nMine().fit_slowly()") == NEW
    )
