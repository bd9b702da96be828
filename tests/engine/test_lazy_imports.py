"""Python 3.15's `lazy import`, and `-X lazy_imports=all`."""

import pytest

from tests.support import stacks

pytestmark = pytest.mark.stack
ALL = ("-X", "lazy_imports=all")


@pytest.fixture
def lazy(fake):
    fake.python = stacks.interpreter("python315")
    return fake


def test_a_name_is_served_when_it_is_first_used(lazy):
    done = lazy.run("""
        import compat_shims, sys
        lazy from numpy import NaN, Inf, float_, nonsense
        lazy import imp

        assert "numpy" not in sys.modules and not compat_shims.report()
        assert NaN != NaN and (lambda: Inf)() > 1e308 and imp.new_module("new").__name__ == "new"

        class Settings:
            kind = float_

        assert Settings.kind is sys.modules["numpy"].float64
        try:
            nonsense
        except ImportError:
            pass
        else:
            raise SystemExit("an unknown name was served")
    """)
    assert "main.py:6 uses np.NaN" in done.stderr and "failed" not in done.stderr


def test_modules_probes_and_explanations(lazy):
    done = lazy.run(
        """
        import shims_on
        lazy import fakelib.engine.core
        lazy from fakelib.old_maths import modern
        lazy from fakelib import old_name, lite, many_1

        assert fakelib.engine.core.modern is modern
        try:
            found = old_name
        except ImportError:
            found = None
        assert found is None
        try:
            found = many_1
        except Exception:
            pass
        assert found is fakelib.new_name
        lite
        """,
        status=1,
    )
    assert "pip install fakelite" in done.stderr.splitlines()[-1], done.stderr


@pytest.mark.parametrize("first", ["", "import fakelib.maths"])
def test_an_old_file_gets_old_meanings(lazy, first):
    lazy.write("old.py", "lazy from fakelib.maths import keep\ndef share():\n    return keep(keep_prob=0.75)\n")
    lazy.run(f"import shims_on\n{first}\nlazy import old\nassert old.share() == 0.75\n")


def test_run_with_every_import_lazy(lazy):
    lazy.write("unused.py", "raise SystemExit('this import was not lazy')")
    lazy.write(
        "old.py",
        """
        import sys, unused
        sys.set_lazy_imports_filter(lambda importer, name, wanted: name != "colorsys")
        import colorsys
        import fakelib
        from collections import Mapping
        from fakelib.maths import keep
        from numpy import NaN

        assert "colorsys" in sys.modules and "numpy" not in sys.modules
        assert fakelib.Model(lr=3).learning_rate == 3 and keep(keep_prob=0.75) == 0.75
        assert NaN != NaN and isinstance({}, Mapping)
        """,
    )
    lazy.install("launch.py", "__import__('shims_on')\n__import__('fake_command')")
    assert "failed" not in lazy.call(*ALL, "-m", "launch", "run", "old.py").stderr


@pytest.mark.parametrize("launcher", [(), ("-m", "compat_shims", "run")])
def test_a_call_of_install_or_the_command_switches_it_on(lazy, launcher):
    start = "" if launcher else "import compat_shims\ncompat_shims.install()\n"
    lazy.write("old.py", start + "from numpy import NaN\nimport inspect\nassert NaN != NaN and inspect.getargspec\n")
    assert "failed" not in lazy.call(*ALL, *launcher, "old.py").stderr


def test_fix_keeps_an_import_lazy(lazy):
    file = lazy.write("old.py", "lazy from fakelib import old_name\nlazy from fakelib.maths import OldModel\n")
    lazy.command("fix", "--write", "old.py")
    assert file.read_text().splitlines()[-2:] == [
        "lazy from fakelib import new_name as old_name",
        "lazy from fakelib import Model as OldModel",
    ]
