"""One package takes a library's place, with the library's shims on top."""

import pytest

from tests.support import fake_library

SETUP = """
import sys, compat_shims
from compat_shims import toolkit
from compat_shims.shim import Library, Patch

def choose(change):
    toolkit.advise("Some advice.")
    toolkit.substitute("fakelib", lambda module: toolkit.chosen_engine() != "fakelib", change.note)

compat_shims.register(
    Library("fakelib", "Fakelib", catalog="fake_catalog", modern_since="2.0"),
    Library("oldlib", "Oldlib", stands_in_for="fakelib"),
    Patch("fakelib.engine_choice", choose, before_first_use=True),
    Patch("fakelib.marking", lambda change: change.set(sys, "marked", True), versions=">=2"),
)
compat_shims.install()
"""


@pytest.fixture
def pair(fake):
    fake.install("oldlib/__init__.py", fake_library.LIBRARY.replace("fakelib", "oldlib").replace("2.0.0rc1", "1.9"))
    fake.install("oldlib/maths.py", fake_library.MATHS)
    fake.install("oldlib/old_ways.py", "def keep(keep_prob):\n    return keep_prob\n")
    fake.install("oldlib/late.py")
    fake.install("both_on.py", SETUP)
    return fake


def test_the_substitute_has_the_name_and_the_shims_but_none_of_the_other_s_patches(pair):
    done = pair.run("""
        import both_on, compat_shims, sys
        from fakelib.maths import OldModel
        import fakelib, oldlib

        assert fakelib is oldlib and OldModel is oldlib.Model and not hasattr(sys, "marked")
        assert fakelib.maths.keep(keep_prob=0.9) == 0.9
        assert compat_shims.report()[0]["message"].endswith("Some advice.")
        compat_shims.uninstall()
        import fakelib.late
        assert sys.modules["fakelib.late"] is sys.modules["oldlib.late"]
        """)
    assert done.stderr.count("Some advice.") == 1


def test_a_substitute_that_is_not_fit_changes_nothing(pair):
    pair.install("both_on.py", SETUP.replace("install()", "install(engine='fakelib')"))
    done = pair.run("import both_on, fakelib, sys\nassert fakelib.__name__ == 'fakelib' and sys.marked")
    assert not done.stderr


def test_an_unknown_engine_is_refused(sandbox):
    done = sandbox.run("import compat_shims", status=1, COMPAT_SHIMS_ENGINE="tf_keras")
    assert "The nearest is 'tf-keras'" in done.stderr
