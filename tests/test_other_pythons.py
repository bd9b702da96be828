"""The engine's and the tools' tests again, and an installation, on the oldest and the newest Python."""

import shutil
import sys

import pytest

from tests.support import stacks

pytestmark = pytest.mark.stack


@pytest.mark.parametrize("folder", ["engine", "entry", "tools"])
@pytest.mark.parametrize(
    "stack", ["python36", *(pytest.param(each, marks=pytest.mark.slow) for each in ("python313", "python315"))]
)
def test_the_suite_passes(stack, folder, tmp_path):
    tests = stacks.ROOT / "tests" / folder
    options = ["-q", "-m", "not stack and not slow", "-p", "no:cacheprovider", "--basetemp", tmp_path / "inner"]
    stacks.call(stacks.interpreter(stack), "-m", "pytest", *options, "--ignore", tests / "test_notebooks.py", tests)


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """A wheel and a git URL, both made from a copy of the working tree."""
    copy = tmp_path_factory.mktemp("source") / "project"
    shutil.copytree(
        stacks.ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "build", "*.egg-info")
    )
    git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "test"]):
        stacks.call(*git, *step)
    stacks.call(sys.executable, "-m", "build", copy)
    return {"wheel": next(copy.glob("dist/*.whl")), "git": "git+" + copy.as_uri()}


@pytest.mark.parametrize("version", ["3.6", "3.13"])
def test_it_installs_and_works_outside_the_checkout(version, sources, sandbox):
    sandbox.python = stacks.create_environment(sandbox.folder / "venv", version)
    sandbox.env["PYTHONPATH"] = ""
    command = sandbox.python.with_name("compat-shims")
    sandbox.write("old.py", "import os\nprint(os.environ['COLAB_TPU_ADDR'])")
    for source in sources.values():
        stacks.install(sandbox.python, source)
        assert "uses COLAB_TPU_ADDR" in sandbox.call(command, "run", "old.py").stderr
        assert "tf.compat.v1.Session" in sandbox.call(command, "explain", "tf.Session").stdout
        # Reading every table shows that the data files were packaged.
        assert "failed" not in sandbox.call(command, "list", "tf").stderr
        sandbox.call(command, "enable")
        sandbox.call("old.py")
        sandbox.call("-m", "pip", "uninstall", "-y", "compat_shims")
        assert "KeyError" in sandbox.call("old.py", status=1).stderr
