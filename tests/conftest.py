import os

import pytest

import compat_shims
from tests.support import fake_library, stacks
from tests.support.sandbox import Sandbox

# Importing the package switches it on, and the programs that tests start would inherit that.
compat_shims.uninstall()


def pytest_addoption(parser):
    parser.addoption(
        "--all-stacks",
        action="store_true",
        help="also run each program on its further stacks, on its reference stack, and without the shims",
    )
    parser.addoption("--cover-stacks", action="store_true", help="also measure coverage on the real stacks")


@pytest.fixture(autouse=True)
def unmeasured_stacks(request, monkeypatch):
    """Measuring makes a TensorFlow program a fifth slower."""
    if request.node.get_closest_marker("stack") and not request.config.getoption("--cover-stacks"):
        monkeypatch.delenv("COVERAGE_PROCESS_START", raising=False)


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    """A Python that cannot be had is a skip, except in CI."""
    report = (yield).get_result()
    if call.excinfo and call.excinfo.errisinstance(stacks.NoPython) and os.environ.get("CI") != "true":
        report.outcome = "skipped"
        report.longrepr = (str(item.fspath), 0, f"needs {call.excinfo.value}")


@pytest.fixture
def sandbox(tmp_path):
    return Sandbox(tmp_path)


@pytest.fixture
def fake(sandbox):
    return fake_library.install(sandbox)
