import pytest

USES = [
    "value = fakelib.old_name",
    "from fakelib import old_name as value",
    "from fakelib import *\nvalue = old_name",
    "value = getattr(fakelib, 'old_name')",
    "import pickle\nvalue = pickle.loads(b'cfakelib\\nold_name\\n.')",
    "value = (lambda: fakelib.old_name)()",
    "try:\n    value = fakelib.old_name\nexcept KeyError:\n    pass",
    "try:\n    value = fakelib.old_name\nexcept AttributeError:\n    raise SystemExit(1)",
]
PROBES = [
    "found = hasattr(fakelib, 'old_name')",
    "found = getattr(fakelib, 'old_name', None)",
    "found = 'old_name' in dir(fakelib)",
    "found = hasattr(fakelib.Model(), 'fit_twice')",
    "import importlib.util\nfound = importlib.util.find_spec('fakelib.old_maths')",
    "try:\n    found = fakelib.old_name\nexcept AttributeError:\n    found = False",
    "try:\n    from fakelib import old_name as found\nexcept ImportError:\n    found = False",
    "try:\n    import fakelib.engine.core as found\nexcept ImportError:\n    found = False",
    "import contextlib\nfound = False\nwith contextlib.suppress(AttributeError):\n    found = fakelib.old_name",
]


@pytest.mark.parametrize("imports", ["import shims_on, fakelib", "import fakelib, shims_on"])
@pytest.mark.parametrize("use", USES)
def test_a_needed_name_is_served_and_logged_once(fake, imports, use):
    done = fake.run(f"{imports}\n{use}\n{use}\nassert value is fakelib.new_name\n")
    assert done.stderr.count("uses fakelib.old_name, which Fakelib 2.0.0rc1 lacks (removed in 2.0)") == 1
    assert "Lasting fix: write fakelib.new_name" in done.stderr


@pytest.mark.parametrize("probe", PROBES)
def test_a_probe_gets_the_truth_even_after_a_use(fake, probe):
    assert fake.run(f"import shims_on, fakelib\n{probe}\nassert not found\n").stderr == ""
    fake.run(f"import shims_on, fakelib\nfakelib.old_name, fakelib.Model().fit_twice\n{probe}\nassert not found\n")


def test_code_without_source_is_told_apart_by_its_bytecode(fake):
    code = f"import shims_on, fakelib\n{PROBES[5]}\nassert not found\nassert fakelib.old_name() == 2"
    assert "old_name" in fake.call("-c", code).stderr


def test_missing_modules_are_supplied(fake):
    fake.run("""
        import shims_on
        import fakelib.engine.core
        from fakelib.old_maths import modern
        from fakelib.engine.core import OldModel

        assert fakelib.engine.core.modern is modern is fakelib.maths.modern
        assert OldModel is fakelib.Model
        assert not hasattr(fakelib, "engine")
    """)


def test_mock_can_patch_a_served_name(fake):
    fake.run("""
        import shims_on, fakelib
        from unittest import mock

        with mock.patch("fakelib.old_name", 5):
            assert fakelib.old_name == 5
        assert fakelib.old_name is fakelib.new_name
    """)


def test_a_missing_method_is_bound_and_can_be_overridden(fake):
    fake.run("""
        import shims_on, fakelib

        class Child(fakelib.Model):
            def fit_twice(self):
                return super().fit_twice() + 1

        assert fakelib.Model().fit_twice() == 2 and Child().fit_twice() == 3
    """)


def test_a_placeholder_is_safe_until_used(fake):
    done = fake.run("import shims_on, fakelib\nassert not isinstance(1, fakelib.Future)\nfakelib.Future()", status=1)
    assert "NotImplementedError: compat_shims: fakelib.Future is only a placeholder" in done.stderr


@pytest.mark.parametrize("use", ["fakelib.lite", "import fakelib.lite", "from fakelib import lite"])
def test_an_explanation_reaches_the_error(fake, use):
    done = fake.run(f"import shims_on, fakelib\n{use}", status=1)
    assert "It moved to another package. Lasting fix: pip install fakelite" in done.stderr.splitlines()[-1]


def test_a_broken_shim_leaves_the_original_error(fake):
    done = fake.run("import shims_on, fakelib\nfakelib.broken", status=1)
    assert "the shim for fakelib.broken failed" in done.stderr
    assert "AttributeError: module 'fakelib' has no attribute 'broken'" in done.stderr.splitlines()[-1]


def test_a_misspelt_name_fails_as_ever(fake):
    done = fake.run("import shims_on, fakelib\nfakelib.nonsense", status=1)
    assert "compat_shims:" not in done.stderr and "has no attribute 'nonsense'" in done.stderr


def test_an_object_lists_only_the_members_that_it_really_has(fake):
    done = fake.run("""
        import shims_on, fakelib

        class Own(fakelib.Model):
            fit_twice = None

        model = fakelib.Model()
        assert "fit" in dir(model) and "fit_twice" not in dir(model) and "fit_twice" in dir(Own())
        model.fit_twice = 1
        assert "fit_twice" in dir(model)
    """)
    assert done.stderr == ""
