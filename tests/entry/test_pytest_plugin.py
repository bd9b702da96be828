import pytest

from tests.support import stacks


@pytest.fixture
def project(fake):
    fake.install("_compat_shims_pytest.py", (stacks.ROOT / "_compat_shims_pytest.py").read_text())
    fake.install("theirs.py", "from compat_shims.shim import Alias\nSHIMS = [Alias('fakelib.x', 'fakelib.new_name')]")
    fake.install("theirs-1.dist-info/METADATA", "Name: theirs\nVersion: 1\n")
    fake.install("theirs-1.dist-info/entry_points.txt", "[compat_shims.catalogs]\nb = theirs:SHIMS\n")
    fake.env.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", PYTEST_PLUGINS="_compat_shims_pytest")
    return fake


def test_the_option_activates_before_conftest_and_summarises(project):
    project.write("conftest.py", "from fakelib import x")
    project.write("test_it.py", "from fakelib import x\ndef test_it():\n    assert x() == 2")
    text = project.call("-m", "pytest", "--compat-shims").stdout
    assert "= compat_shims =" in text and "[exact] fakelib.x" in text and "1 passed" in text


def test_without_the_option_nothing_is_switched_on(project):
    project.write("test_it.py", "import sys\ndef test_it():\n    assert 'compat_shims' not in sys.modules")
    assert "1 passed" in project.call("-m", "pytest").stdout


def test_under_our_launcher_a_test_module_is_dated_as_it_arrives_and_keeps_pytests_assertions(fake):
    fake.env.update(PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    fake.write("conftest.py", "import fakelib")
    fake.write(
        "test_it.py",
        "import fakelib\nSHARE = fakelib.maths.keep(0.75)\nfakelib.many_1\ndef test_it():\n    assert SHARE == 1",
    )
    assert "assert 0.75 == 1" in fake.call("-m", "fake_command", "run", "-m", "pytest", status=1).stdout
