"""`check` and `fix` on notebooks and scripts as people really have them."""

import ast
import json
import os
import random
import subprocess

import pytest

from compat_shims._engine.review import documents, magics
from compat_shims._tools.rewriter import diffs
from compat_shims._tools.selection import Selection
from tests.tools.test_check import check, notebook

CELLS = [
    "%timeit -n 10 -r3 -q lib.old(1)",
    "%%timeit -n 1\nlib.old(1)",
    "best = %timeit -o lib.old(1)",
    "%time for each in (1, 2): lib.old(each)",
    "if True:\n    %time lib.old(1)\n    !echo \"it's (\n    x = 1",
    "pip install lib==1.0\nlib.old(1)",
    "cd /content/My Drive\nls -la ~\nlib.old(1)",
    "tensorboard --logdir my logs\n%timeit lib.old(1)",
    "time = 3\n%pwd\nlib.old(time\n % 2)",
    "!wget a \\\n  b\nlib.old('''\n!not a command\n''')",
    "    x = 1\n    if x:\n        lib.old(x)\n\n    y = 2",
    "\n\tlib.old(1)\n\t%pwd",
    ">>> for x in (1, 2):\n...     lib.old(x)\n...\n>>> y = 2",
    "  >>> lib.old(1)\n  2",
    "In [12]: if True:\n    ...:     lib.old(1)",
    "#@title A form\n%%capture\nlib.old(1)",
]


def calls_in(python):
    return [node for node in ast.walk(ast.parse(python)) if getattr(node, "attr", "") == "old"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("cell", CELLS)
def test_masking_leaves_the_python_where_it_stands(cell, newline):
    cell = cell.replace("\n", newline)
    python, error = magics.masked(cell)
    assert error is None and len(python) == len(cell)
    [call] = calls_in(python)
    assert cell.split("\n")[call.lineno - 1][call.col_offset :].startswith("lib.old(")


@pytest.mark.parametrize("cell", ["print 'x'", "git clone x", "x = 1\n    y = 2", "%pwd\ndef broken(:"])
def test_what_ipython_cannot_run_is_still_an_error(cell):
    assert magics.masked(cell)[1] is not None


@pytest.mark.parametrize("cell", [each for each in CELLS if "time" not in each and "%%" not in each])
def test_the_statements_are_those_that_ipython_sees(cell):
    transformers = pytest.importorskip("IPython.core.inputtransformer2")
    # IPython recognises a magic without its `%` only later, by asking a running shell.
    theirs = transformers.TransformerManager().transform_cell(cell.replace("pip ", "%pip ").replace("cd ", "%cd "))
    kinds = [
        [type(node) for node in ast.walk(ast.parse(python)) if isinstance(node, ast.stmt)]
        for python in (theirs.replace("ls -la ~", "ls"), magics.masked(cell)[0])
    ]
    assert kinds[0] == kinds[1]


def sources_in(path):
    return ["".join(cell["source"]) for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]]


def test_fix_rewrites_every_kind_of_cell_in_place(fake):
    cells = [">>> import fakelib as lib", *(each.replace("lib.old", "lib.old_name") for each in CELLS)]
    cells = [each.replace("lib==1.0", "other") for each in cells]
    path = fake.write("book.ipynb", notebook(*cells))
    fake.command("fix", "--write", "book.ipynb")
    expected = [each.replace("old_name", "new_name") for each in cells]
    assert sources_in(path) == [">>> # compat-shims: fakelib<2.0\n" + expected[0], *expected[1:]]


def test_a_file_that_a_notebook_writes_is_a_module_of_its_own(fake):
    cells = [
        "%%writefile helper.py\nfrom fakelib import maths as lib\nclass Net:\n    size = 1",
        "%%writefile -a helper.py\n    share = lib.keep(0.75)",
        "%%writefile notes.txt\nfakelib.lite",
        "%%writefile train.py\nimport fakelib\nfakelib.old_name()",
        "%%file broken.py\nprint 'x'",
        "%%cython\ncdef int x",
        "import fakelib as lib, helper\nlib.many_1()",
    ]
    path = fake.write("book.ipynb", notebook(*cells))
    places = {(each["cell"], each["line"], each["category"]) for each in check(fake, ".")}
    assert {(2, 2, "silent"), (4, 3, "shim"), (5, 2, "unknown"), (6, 1, "note"), (7, 2, "shim")} <= places
    assert not any(cell == 3 for cell, _, _ in places)
    fake.command("fix", "--write", ".", status=1)
    after = sources_in(path)
    assert after[3] == "%%writefile train.py\n# compat-shims: fakelib<2.0\nimport fakelib\nfakelib.new_name()"
    assert after[6].endswith("lib.new_name()") and (after[2], after[4]) == (cells[2], cells[4])
    assert os.listdir(str(fake.folder)) == ["book.ipynb"]


def test_a_script_with_a_magic_is_checked_and_not_called_clean(fake):
    fake.write("pasted.py", "import fakelib\n!pip install x\nfakelib.rough\n")
    assert [(each["line"], each["category"]) for each in check(fake, ".")] == [(2, "unknown"), (3, "shim")]


def test_scripts_are_found_by_name_or_shebang_and_what_is_left_out_is_named(sandbox):
    for name in ("window.pyw", "session.ipy", ".old/model.py", ".git/hook.py", "node_modules/a/b.py", ".idea/a.xml"):
        sandbox.write(name)
    sandbox.write("bin/train", b"#!/usr/bin/env python3.6\r\n")
    sandbox.write("bin/page.cgi", "#!/usr/bin/python -u\n").chmod(0o755)
    sandbox.write("bin/launch", "#!/bin/sh\npython x\n")
    os.mkfifo(str(sandbox.folder / "pipe"))
    selection = Selection([str(sandbox.folder)])
    assert sorted(map(os.path.basename, selection.files)) == ["page.cgi", "session.ipy", "train", "window.pyw"]
    assert sorted(map(os.path.basename, selection.left_out)) == [".old", "node_modules"]


def test_a_notebook_that_was_cut_off_anywhere_says_so():
    whole = json.dumps(json.loads(notebook('x = "\\n é"', "y = 2")), ensure_ascii=False).encode()
    for data in (whole, notebook("é = 1")):
        for end in range(1, len(data)):
            with pytest.raises(documents.Unreadable, match="cut off"):
                documents.Document("book.ipynb", data[:end])


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b'{\n "cells": [\n<<<<<<< HEAD\n', "merge conflict at line 3"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"<!DOCTYPE html>", "JSON is broken at line 1"),
        (b'{"cells": [], "metadata": {"language_info": {"name": "R"}}}', "a notebook in R"),
    ],
)
def test_a_notebook_that_cannot_be_read_gives_the_cause(data, cause):
    with pytest.raises(documents.Unreadable, match=cause):
        documents.Document("book.ipynb", data)


def test_an_interrupt_lists_the_files_that_were_changed(fake):
    files = [fake.write(name, "import fakelib\nfakelib.old_name()\n") for name in ("a.py", "b.py", "c.py")]
    interrupting = """
        import os, signal
        replace = os.replace
        def replace_and_interrupt(source, target):
            replace(source, target)
            if target.endswith("b.py"):
                os.kill(os.getpid(), signal.SIGINT)
        os.replace = replace_and_interrupt
        signal.signal(signal.SIGINT, signal.default_int_handler)
        import fake_command
    """
    fake.program = fake.install("interrupting.py", interrupting).stem
    said = fake.command("fix", "--write", ".", status=130).stderr
    assert "already changed:\n  a.py\n  b.py\n\n" in said and "Traceback" not in said
    assert ["new_name" in each.read_text() for each in files] == [True, True, False]
    assert sorted(os.listdir(str(fake.folder))) == ["a.py", "b.py", "c.py"]


@pytest.mark.parametrize("seed", range(20))
def test_the_diff_applies(seed, tmp_path):
    rng = random.Random(seed)
    lines = ["\n", "a\n", "b\n", *(f"line {number}\n" for number in range(seed * 3))]
    before = rng.choices(lines, k=rng.randrange(1, 60))
    after = [new for old in before for new in (rng.choices(lines, k=rng.randrange(4)) if rng.random() < 0.2 else [old])]
    after.append("end\n")
    (tmp_path / "code.py").write_text("".join(before))
    diff = "".join(diffs.unified(before, after, "code.py"))
    subprocess.run(["git", "apply", "-p0"], input=diff.encode(), cwd=str(tmp_path), check=True)
    assert (tmp_path / "code.py").read_text() == "".join(after)
