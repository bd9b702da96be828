import json

import pytest

from compat_shims._tools import explaining
from scripts import catalog_docs
from tests.tools.test_check import notebook


@pytest.mark.parametrize(
    "text, expected",
    [
        ("tensorflow.placeholder", "tf.placeholder"),
        ("AttributeError: module 'tensorflow._api.v2.train' has no attribute 'Saver'", "tf.train.Saver"),
        ("ModuleNotFoundError: No module named 'keras.layers.core'", "keras.layers.core"),
        ("ImportError: cannot import name 'Iterable' from 'collections' (/lib/collections.py)", "collections.Iterable"),
        ("AttributeError: `np.Inf` was removed in the NumPy 2.0 release.", "np.Inf"),
        ("KeyError: 'COLAB_TPU_ADDR'", "COLAB_TPU_ADDR"),
        ("TypeError: Descriptors cannot be created directly.", "google.protobuf.generated_code"),
        ("AttributeError: module 'tensorflow' has no attribute 'config'", "tf.installation"),
    ],
)
def test_an_error_leads_to_its_entry(text, expected):
    assert expected in [shim.id for shim in explaining.entries_for(text)]


def test_explain_says_what_changed_and_the_fix(sandbox):
    text = sandbox.command("explain", "tf.Session").stdout
    assert "removed in 2.0" in text and "write tf.compat.v1.Session" in text


def test_unknown_input(sandbox):
    assert "The nearest is 'tf.placeholder'" in sandbox.command("explain", "tf.placeholdr", status=2).stderr
    assert "nothing" in sandbox.command("explain", "ZeroDivisionError: division by zero", status=1).stdout
    sandbox.command("explain", "x " * 20000, status=2)


def test_list_marks_what_applies_without_importing_it(sandbox):
    sandbox.install("tensorflow/__init__.py", "raise SystemExit('imported')")
    for version, applies in [("2.2.0", True), ("2.3.0rc1", False)]:
        sandbox.install("tensorflow_cpu-2.dist-info/METADATA", f"Name: tensorflow-cpu\nVersion: {version}\n")
        entries = json.loads(sandbox.command("list", "--json", "tf.distribute.TPUStrategy").stdout)["entries"]
        assert {entry["applies"] for entry in entries if entry["kind"] == "fallback"} == {applies}


def test_the_generated_catalog_is_current():
    pages = catalog_docs.pages()
    stale = [path.name for path, text in pages.items() if not path.exists() or path.read_text("utf-8") != text]
    assert not stale, "run `python -m scripts.catalog_docs`"
    assert set((catalog_docs.DOCS / "catalog").iterdir()) <= set(pages)


@pytest.mark.parametrize(
    "error",
    [
        "No module named 'keras.layers.core'",
        "has no attribute 'fit_generator'",
        "Descriptors cannot be created directly",
        "KeyError: 'COLAB_TPU_ADDR'",
        "'placeholder'",
    ],
)
def test_the_catalog_can_be_searched_by_error(error):
    assert any(error in text for text in catalog_docs.pages().values())


def test_a_file_gets_its_verdict_and_the_lines_behind_it(fake):
    fake.write("requirements.txt", "fakelib>=2")
    fake.write("helper.py", "import fakelib\n\ndef used():\n    fakelib.many_1\n\ndef unused():\n    fakelib.old_name")
    fake.write("train.py", "import helper\nhelper.used()")
    assert fake.command("explain", "train.py").stdout.splitlines() == [
        "Fakelib (2.0.0rc1 is installed): written for fakelib<1.5",
        "  fakelib<1.5 (proof): helper.py:4 uses fakelib.many_1",
        "  fakelib>=2 (declared, set aside): requirements.txt:1 asks for fakelib>=2",
    ]


def test_a_notebook_is_dated_by_what_it_installs(fake):
    fake.write("book.ipynb", notebook("!pip install fakelib==1.2", "import fakelib"))
    [verdict] = json.loads(fake.command("explain", "--json", "book.ipynb").stdout)["verdicts"]
    assert (verdict["era"], verdict["age"]) == ("fakelib>=1.2,<1.3", "older")


@pytest.mark.parametrize("name, cause", [("absent.py", "no such file"), ("broken.py", "does not parse")])
def test_a_file_that_cannot_be_read_is_misuse(sandbox, name, cause):
    sandbox.write("broken.py", "print 'old'")
    assert cause in sandbox.command("explain", name, status=2).stderr
