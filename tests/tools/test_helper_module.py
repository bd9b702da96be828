"""The module that `fix` writes. These programs use only what Python itself has lost, so no library is loaded."""

import sys

import pytest

pytestmark = pytest.mark.skipif(sys.version_info < (3, 11), reason="this Python still has the old names")
GCD = "from fractions import gcd\nprint(gcd(4, -6))\n"
SPEC = "import inspect\nspec = inspect.getargspec(lambda **more: 0)\nprint(spec.keywords)\n"


def without_us(sandbox, *arguments):
    return sandbox.call(*arguments, PYTHONPATH="").stdout


def test_it_has_only_what_is_used_and_is_shown_before_it_is_written(sandbox):
    sandbox.write("main.py", GCD)
    helper = sandbox.folder / "legacy_helpers.py"
    assert "+++ legacy_helpers.py\n" in sandbox.command("fix", "--diff", ".", status=1).stdout and not helper.exists()
    assert "Wrote legacy_helpers.py" in sandbox.command("fix", "--write", ".").stderr
    assert helper.read_text().count("\ndef ") == 1 and "compat_shims" not in helper.read_text()
    assert without_us(sandbox, "main.py") == "-2\n"
    assert sandbox.command("fix", ".").stdout == ""


def test_a_later_run_only_appends_and_keeps_the_users_edits(sandbox):
    sandbox.write("main.py", GCD)
    sandbox.command("fix", "--write", "main.py")
    helper = sandbox.folder / "legacy_helpers.py"
    edited = (helper.read_text() + "    # Ours.\n\n\ngcd = lambda a, b: 'edited'\n").replace("\n", "\r\n").encode()
    helper.write_bytes(edited)
    sandbox.write("more.py", GCD + SPEC)
    sandbox.command("fix", "--write", "more.py")
    assert helper.read_bytes().startswith(edited) and b"\n" not in helper.read_bytes().replace(b"\r\n", b"")
    assert without_us(sandbox, "more.py") == "edited\nmore\n"


def test_a_users_file_of_that_name_is_left_alone(sandbox):
    own = sandbox.write("legacy_helpers.py", "gcd = None\n")
    sandbox.write("main.py", "import legacy_helpers\n" + GCD)
    sandbox.command("fix", "--write", ".")
    assert own.read_text() == "gcd = None\n" and without_us(sandbox, "main.py") == "-2\n"


def test_nothing_is_taken_from_a_helper_that_does_not_parse(sandbox):
    sandbox.write("legacy_helpers.py", '"""Written by `compat-shims fix`."""\ndef (\n')
    main = sandbox.write("main.py", GCD)
    sandbox.command("fix", "--write", ".", status=1)
    assert main.read_text() == GCD


@pytest.mark.parametrize(
    "files, start, home",
    [
        ({"main.py": "import pkg.sub.a", "pkg/__init__.py": "", "pkg/sub/a.py": SPEC}, "main.py", "pkg"),
        ({"main.py": "from utils import a", "utils/a.py": SPEC}, "main.py", "utils"),
        ({"__init__.py": "", "main.py": "import a\nprint(end='')", "a.py": SPEC}, "main.py", "."),
        (
            {"pkg/__init__.py": "from .sub import a", "pkg/sub/__init__.py": "", "pkg/sub/a.py": SPEC},
            "-cimport pkg",
            "pkg",
        ),
        ({"scripts/a.py": SPEC}, "scripts/a.py", "scripts"),
    ],
)
def test_it_lies_where_the_program_can_import_it(sandbox, files, start, home):
    for name, text in files.items():
        sandbox.write(name, text)
    sandbox.command("fix", "--write", ".")
    assert [file.parent for file in sandbox.folder.rglob("legacy_helpers.py")] == [sandbox.folder / home]
    assert without_us(sandbox, start) == "more\n"


def test_an_import_of_something_that_is_gone_is_dropped_only_if_nothing_can_read_it(sandbox):
    sandbox.write("unused.py", "from fractions import Fraction, gcd\nif Fraction:\n    from fractions import gcd\n")
    sandbox.write("listed.py", "from fractions import gcd\n__all__ = ['gcd']\n")
    sandbox.command("fix", "--write", ".")
    assert (sandbox.folder / "unused.py").read_text() == "from fractions import Fraction\nif Fraction:\n    pass\n"
    assert (sandbox.folder / "listed.py").read_text().startswith("from legacy_helpers import gcd\n")
