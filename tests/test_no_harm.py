"""Published modern code, which is fetched and never kept here: the package must leave it exactly as it is."""

import json
import re
import shutil

import pytest

from tests.support import stacks

pytestmark = pytest.mark.stack
STACK = "today"
FLAX, HAIKU, OPTAX = "flax==0.12.12", "dm-haiku==0.0.17", "optax==0.2.9"
AUTOKERAS, KERAS_COMPLEX = "autokeras==3.0.0", "keras-complex==0.4.0"
SEEDED = "import random, numpy; random.seed(0); numpy.random.seed(0)\n"


@pytest.fixture
def today(sandbox):
    sandbox.python = stacks.interpreter(STACK)
    return sandbox


def copied(sandbox, requirement, *parts):
    """Some folders of a project, with the files that declare its versions."""
    source = stacks.source_folder(requirement, STACK)
    for part in parts:
        shutil.copytree(source / part, sandbox.folder / source.name / part, ignore=shutil.ignore_patterns("*.ipynb"))
    for file in (each for each in source.iterdir() if each.is_file()):
        shutil.copy(file, sandbox.folder / source.name)
    return sandbox.folder / source.name


def assert_same_run(sandbox, *program, shown=str):
    bare, shimmed = sandbox.call(*program), sandbox.command("run", "--report", "report.json", *program)
    assert shown(shimmed.stdout) == shown(bare.stdout)
    assert json.loads((sandbox.folder / "report.json").read_text()) == [] and "compat_shims" not in shimmed.stderr
    return bare.stdout


@pytest.mark.parametrize(
    "example", [pytest.param("02_lifted_transforms", marks=pytest.mark.slow), "06_scan_over_layers"]
)
def test_a_flax_example_prints_the_same(today, example):
    script = copied(today, FLAX, "examples/nnx_toy_examples") / "examples/nnx_toy_examples" / (example + ".py")
    script.write_text(SEEDED + script.read_text())
    assert assert_same_run(today, script, shown=lambda text: re.sub(r"0x\w+", "", text))


def test_the_examples_in_the_documentation_of_keras_print_the_same(today):
    today.write("examples.py", today.call(stacks.ROOT / "tests/support/keras_docstrings.py").stdout.encode())
    output = assert_same_run(today, "examples.py", shown=lambda text: re.sub(r"0x\w+|\d+m?s\b|.\x08+.*\n", "", text))
    assert output.count(" ran\n") > 100


@pytest.mark.parametrize(
    "requirement, folders, tests",
    [
        pytest.param(
            KERAS_COMPLEX,
            ["complexnn", "tests"],
            ["tests/test_dense.py", "tests/test_bn.py", "tests/test_train.py"],
            marks=pytest.mark.slow,
        ),
        (AUTOKERAS, ["autokeras"], ["autokeras/keras_layers_test.py"]),
        (HAIKU, ["haiku"], ["haiku/_src/batch_norm_test.py"]),
    ],
)
def test_a_librarys_own_tests_end_the_same(today, requirement, folders, tests):
    today.folder = copied(today, requirement, *folders)
    output = assert_same_run(today, "-m", "pytest", "-v", *tests, shown=lambda text: re.findall(r"::.* [A-Z]+ ", text))
    assert " PASSED " in output


def test_check_reports_nothing_and_fix_changes_nothing(today):
    copied(today, FLAX, "flax", "tests", "examples/nnx_toy_examples")
    copied(today, HAIKU, "haiku", "examples")
    copied(today, OPTAX, "optax")
    copied(today, AUTOKERAS, "autokeras")
    copied(today, KERAS_COMPLEX, "tests")
    report = json.loads(today.command("fix", "--json", ".").stdout)
    assert report["files"] > 500 and report["changes"] == []
    assert [each for each in report["findings"] if each["category"] != "note"] == []
