import json
import sys

import pytest

SHOW = "import sys\nprint(__name__, sys.argv[1:], 'compat_shims' in sys.modules, sys.modules[__name__].__file__[-7:])\n"


@pytest.mark.parametrize("program", [["show.py"], ["-m", "show"]])
def test_argv_and_main_are_kept(sandbox, program):
    sandbox.write("show.py", SHOW)
    done = sandbox.command("run", *program, "-h", "--report", "--", "a b")
    assert done.stdout == "__main__ ['-h', '--report', '--', 'a b'] True show.py\n"


def test_a_script_imports_its_neighbours(sandbox):
    sandbox.write("tools/neighbour.py", "print('here')")
    sandbox.write("tools/script.py", "import neighbour")
    assert sandbox.command("run", "tools/script.py").stdout == "here\n"


def test_a_folder_runs_its_main(sandbox):
    sandbox.write("app/__main__.py", "print(__name__)")
    assert sandbox.command("run", "app").stdout == "__main__\n"


def test_exit_status_is_kept(sandbox):
    sandbox.write("script.py", "raise SystemExit(7)")
    assert sandbox.command("run", "script.py", status=7).stderr == ""


@pytest.mark.parametrize("text", ["def f():\n    1 / 0\nf()\n", "print 'python 2'\n"])
def test_a_traceback_is_the_one_python_prints(sandbox, text):
    script = sandbox.write("script.py", text)
    shimmed = sandbox.command("run", script, status=1).stderr
    assert shimmed.splitlines()[0] == sandbox.call(script, status=1).stderr.splitlines()[0]
    assert "compat_shims" not in shimmed and "runpy" not in shimmed


def test_spawned_workers_find_the_scripts_functions(sandbox):
    sandbox.write(
        "script.py",
        """
        import multiprocessing

        def double(x):
            return 2 * x

        if __name__ == "__main__":
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                print(pool.map(double, [4]))
        """,
    )
    assert sandbox.command("run", "script.py").stdout == "[8]\n"


@pytest.mark.parametrize("arguments", [[], ["run"], ["run", "absent.py"], ["nonsense"]])
def test_misuse_exits_with_2(sandbox, arguments):
    assert "Traceback" not in sandbox.command(*arguments, status=2).stderr


@pytest.mark.skipif(sys.version_info < (3, 10), reason="before 3.10, `python -m` does not say which module it runs")
def test_a_bad_setting_is_misuse(sandbox):
    assert "Traceback" not in sandbox.command("disable", status=2, COMPAT_SHIMS="strcit").stderr


def test_a_report_is_written_even_if_the_program_fails(fake):
    fake.write("script.py", "import os, shims_on, fakelib\nfakelib.old_name\nos.chdir('..')\n1 / 0")
    fake.command("run", "--report", "used.txt", "script.py", status=1)
    assert "[exact] fakelib.old_name" in (fake.folder / "used.txt").read_text()
    fake.command("run", "--report", "used.json", "script.py", status=1)
    assert json.loads((fake.folder / "used.json").read_text())[0]["id"] == "fakelib.old_name"


def test_a_notebook_is_not_run_as_python(sandbox):
    sandbox.write("book.ipynb", "{}")
    assert "first cell" in sandbox.command("run", "book.ipynb", status=2).stderr


def test_a_report_never_overwrites_source(sandbox):
    script = sandbox.write("script.py", "print(1)")
    sandbox.command("run", "--report", "script.py", "script.py", status=2)
    assert script.read_text() == "print(1)"
