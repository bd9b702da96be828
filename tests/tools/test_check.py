import json

import pytest

from compat_shims._engine.review import documents
from compat_shims._tools import selection


def check(fake, *paths, status=1):
    return json.loads(fake.command("check", "--json", *paths, status=status).stdout)["findings"]


def summary(findings):
    return [(each["line"], each["column"], each["category"], each["name"]) for each in findings]


def notebook(*cells):
    rows = [{"cell_type": "code", "metadata": {}, "outputs": [], "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": rows, "metadata": {}, "nbformat": 4, "nbformat_minor": 2}, indent=1).encode()


def test_each_kind_of_finding_has_its_place(fake):
    fake.write(
        "old.py",
        """
        import fakelib as fl
        from fakelib.maths import keep as share
        é = "é"; fl.many_1
        model = fl.Model(lr=1)
        model.fit_twice()
        fl.lite, fl.nonsense
        fl.new_name(size=2)
        raise SystemExit("the code must not run")
        """,
    )
    assert summary(check(fake, "old.py")) == [
        (2, 1, "silent", "fakelib.maths.keep"),
        (3, 1, "unknown", "fakelib"),
        (3, 10, "shim", "fakelib.many_1"),
        (4, 9, "shim", "fakelib.Model(lr=)"),
        (5, 1, "shim", ".fit_twice"),
        (6, 1, "unmendable", "fakelib.lite"),
        (6, 10, "unmendable", "fakelib.nonsense"),
        (7, 1, "unmendable", "fakelib.new_name(size=)"),
    ]
    text = fake.command("check", "old.py", status=1).stdout
    assert "old.py:3:10: [shim, exact]" in text and "Fix: write fakelib.new_name" in text
    assert "[SILENT CHANGE, exact]" in text and "[CANNOT MEND]" in text and "\x1b" not in text


@pytest.mark.parametrize("paths", [["."], ["models", "newer"], ["models/net.py", "newer/models.py"]])
def test_an_era_stated_for_a_package_holds_for_its_files_alone(fake, paths):
    for package, module in [("models", "net"), ("newer", "models")]:
        fake.write(package + "/__init__.py")
        fake.write(f"{package}/{module}.py", "import fakelib\nfakelib.maths.keep(0.75)\n")
    # The setting can name the fake library only once that is registered.
    fake.install("stated.py", "import shims_on, os\nos.environ['COMPAT_SHIMS_ERAS'] = 'models: fakelib<1.5'")
    fake.install("stated_command.py", "import stated, compat_shims\ncompat_shims.install()\nimport fake_command")
    fake.program = "stated_command"
    found = check(fake, *paths)
    assert all(each["file"].endswith("net.py") for each in found)
    assert (2, 1, "silent", "fakelib.maths.keep") in summary(found)


def test_modern_and_guarded_code_is_clean(fake):
    fake.write(
        "new.py",
        """
        import fakelib
        fakelib.maths.keep(0.5), fakelib.Model(learning_rate=1).fit()
        if hasattr(fakelib, "old_name"):
            fakelib.old_name()
        def shadowed(fakelib):
            return fakelib.old_name
        """,
    )
    assert check(fake, "new.py", status=0) == []


@pytest.mark.parametrize(
    "test, lines",
    [
        ("int(fakelib.__version__.split('.')[0]) < 2", [6]),
        ("fakelib.__version__.startswith('2') and not fakelib.__version__[0] == '3'", [4]),
        ("version.parse(fakelib.__version__) >= version.parse('10.0')", [6]),
        ("fakelib.__version__ < input()", []),
        ("fakelib.__version__.__class__ or open('opened', 'w')", []),
        ("int(fakelib.__version__) > 1", []),
    ],
)
def test_the_branch_that_the_installed_version_takes_is_checked(fake, test, lines):
    branches = "\n    fakelib.old_name()\nelse:\n    fakelib.old_name()"
    fake.write("main.py", f"import fakelib\nfrom packaging import version\nif {test}:" + branches)
    findings = check(fake, "main.py", status=int(bool(lines)))
    assert [each["line"] for each in findings if each["category"] == "shim"] == lines
    assert not (fake.folder / "opened").exists()


def test_an_era_reaches_imported_helpers_but_not_unrelated_files(fake):
    fake.write("train.py", "import fakelib, helper\nfakelib.many_1")
    for name in ("helper.py", "unrelated.py"):
        fake.write(name, "import fakelib\nfakelib.maths.keep(0.5)")
    assert [each["file"] for each in check(fake, ".") if each["category"] == "silent"] == ["helper.py"]


def test_what_cannot_be_checked_is_said_and_the_rest_goes_on(fake):
    fake.write("a_python2.py", "import fakelib\nprint 'old'\n")
    fake.write("b_bytes.py", b"x = 1\ny = 2\nz = '\xe9'\n")
    fake.write("c_huge.py", b"#" * 2_000_001)
    fake.write("d.ipynb", "{ not json")
    fake.write("e_absent.py", "import haiku\nhaiku.transform")
    fake.write("f.py", "import fakelib\nfakelib.rough\ngetattr(fakelib, input())")
    found = check(fake, ".")
    assert [each["category"] for each in found] == ["unknown"] * 5 + ["shim", "note"]
    assert found[0]["line"] == 2
    for finding, cause in zip(found, ["does not parse", "decode", "limit", "cannot be read", "not installed"]):
        assert cause in finding["message"]


def test_a_mistyped_era_comment_is_a_finding(fake):
    fake.write("old.py", "import fakelib\n# compat-shims: fakelb<2\n")
    [finding] = check(fake, "old.py")
    assert finding["line"] == 2 and "fakelib" in finding["message"]


def test_a_folder_that_cannot_be_listed_is_not_called_clean(tmp_path, monkeypatch):
    def refuse(path):
        raise PermissionError(13, "Permission denied", path)

    # Permissions do not stop the superuser, as whom tests often run.
    with monkeypatch.context() as patches:
        patches.setattr("os.scandir", refuse)
        patches.setattr("os.listdir", refuse)
        [found] = selection.Selection([str(tmp_path)]).files
        with pytest.raises(documents.Unreadable, match="Permission denied"):
            documents.read(found)


def test_a_notebooks_age_is_cited_by_cell(fake):
    fake.write("book.ipynb", notebook("import fakelib\n", "fakelib.many_1"))
    assert any("book.ipynb:cell 2:1 uses" in each["message"] for each in check(fake, "book.ipynb"))


def test_a_local_module_with_a_librarys_name_is_not_run(sandbox):
    sandbox.write("haiku.py", "open('ran', 'w')")
    sandbox.write("use.py", "import haiku")
    sandbox.command("check", "use.py", status=1)
    assert not (sandbox.folder / "ran").exists()


def test_a_notebook_is_one_program_with_magics_masked(fake):
    cells = [
        "%matplotlib inline\n!pip install 'it\nimport fakelib",
        "%%bash\nfakelib.lite",
        "files = !ls\nif files:\n    %time fakelib.rough(7\n % 2)",
        "def broken(:",
        "%%time\nfakelib.rough?\nfakelib.rough",
    ]
    fake.write("book.ipynb", notebook(*cells))
    places = [(each["cell"], each["line"], each["category"]) for each in check(fake, "book.ipynb")]
    assert places == [(3, 3, "shim"), (4, 1, "unknown"), (5, 3, "shim")]


def test_a_notebook_is_known_in_any_case(fake):
    fake.write("BOOK.IPYNB", notebook("import fakelib", "fakelib.rough"))
    assert [(each["cell"], each["category"]) for each in check(fake, "BOOK.IPYNB")] == [(2, "shim")]


def test_a_files_name_cannot_drive_the_terminal(fake):
    fake.write("\x1b[2J.py", "import fakelib\nfakelib.rough")
    assert "\x1b" not in fake.command("check", ".", status=1).stdout


@pytest.mark.parametrize("command", ["check", "fix"])
@pytest.mark.parametrize("paths", [[], ["absent.py"], ["."]])
def test_misuse(sandbox, command, paths):
    assert "Traceback" not in sandbox.command(command, *paths, status=2).stderr
