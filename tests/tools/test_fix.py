import json
import os
import random
import subprocess

import pytest

from tests.support import clutter
from tests.tools.test_check import notebook

OLD = "import fakelib  # é\n\nif True:\n\tprint(fakelib.old_name( 2 ), 'fakelib.old_name')\n"
NEW = OLD.replace("(fakelib.old", "(fakelib.new").replace("import", "# compat-shims: fakelib<2.0\nimport")
SAVERS = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode(),
    lambda text: text.encode("utf-8-sig"),
    lambda text: ("#!/usr/bin/env python\n# coding: latin-1\n" + text).encode("latin-1"),
    lambda text: text.rstrip("\n").encode(),
]


def fixed(fake, text, name="code.py"):
    path = fake.write(name, text)
    done = subprocess.run([fake.python, "-m", fake.program, "fix", "--write", name], cwd=str(fake.folder), env=fake.env)
    assert done.returncode in (0, 1)
    return path.read_bytes()


@pytest.mark.parametrize("save", SAVERS)
def test_every_other_byte_is_kept(fake, save):
    assert fixed(fake, save(OLD)) == save(NEW)


def test_without_write_the_diff_is_printed_and_nothing_changes(fake):
    path = fake.write("code.py", OLD)
    done = fake.command("fix", "code.py", status=1)
    assert path.read_text(encoding="utf-8") == OLD and "+\tprint(fakelib.new_name( 2 )" in done.stdout
    [change] = json.loads(fake.command("fix", "--json", "code.py", status=1).stdout)["changes"]
    assert (change["diff"], change["written"]) == (done.stdout, False)


def test_mode_and_links_survive_and_a_second_run_finds_nothing(fake):
    path = fake.write("real/code.py", OLD)
    path.chmod(0o751)
    (fake.folder / "link.py").symlink_to(path)
    fake.command("fix", "--write", "link.py")
    assert (fake.folder / "link.py").is_symlink() and path.stat().st_mode & 0o777 == 0o751
    assert [each.name for each in path.parent.iterdir()] == ["code.py"]
    assert fake.command("fix", "link.py").stdout == ""


@pytest.mark.parametrize(
    "old, new",
    [
        ("from fakelib import old_name", "from fakelib import new_name as old_name"),
        (
            "from fakelib.old_maths import (\n    modern,  # why\n)",
            "from fakelib.maths import (\n    modern,  # why\n)",
        ),
        (
            "from fakelib.engine.core import OldModel as M, modern",
            "from fakelib import Model as M\nfrom fakelib.maths import modern",
        ),
        ("import fakelib as f\nf.Model(lr = (\n1))", "import fakelib as f\nf.Model(learning_rate = (\n1))"),
    ],
)
def test_rewrites(fake, old, new):
    assert fixed(fake, old).decode().replace("# compat-shims: fakelib<2.0\n", "") == new


@pytest.mark.parametrize(
    "text",
    [
        "import fakelib\nfakelib.rough(1), fakelib.Future, fakelib.lite",
        "import fakelib\nif hasattr(fakelib, 'old_name'):\n    fakelib.old_name",
        "import fakelib\nfakelib.maths.keep(0.5)",
        "import fakelib\nfakelib.Model(lr=1, learning_rate=2)",
        "import fakelib\nfakelib.old_name, fakelib.maths.keep(0.5)\n".replace("old_name", "rough"),
        "print 'python 2'",
    ],
)
def test_what_must_stay_untouched(fake, text):
    assert fixed(fake, text) == text.encode()


def test_an_old_meaning_is_spelled_out_and_helpers_keep_their_era(fake):
    fake.write("helper.py", "import fakelib\nprint(fakelib.maths.keep(0.75))")
    fixed(fake, "import fakelib, helper\nfakelib.many_1\nprint(fakelib.maths.keep(0.75))\n")
    assert fake.call("code.py").stdout == "0.25\n0.75\n"
    assert fake.command("run", "code.py").stdout == "0.75\n0.75\n"


@pytest.mark.parametrize("newline", [b"\n", b"\r\n"])
def test_only_a_notebooks_changed_lines_change(fake, newline):
    def saved(*cells):
        data = notebook(*cells).replace(
            b'"outputs": []', b'"outputs": [{"text": "fakelib.old_name \\u00E9 \\"source\\": 1.50"}]'
        )
        return data.replace(b"\n", newline)

    old = saved("%pwd\nimport fakelib", "# é\n%time fakelib.old_name()")
    new = saved("%pwd\n# compat-shims: fakelib<2.0\nimport fakelib", "# é\n%time fakelib.new_name()")
    assert fixed(fake, old, "book.ipynb") == new


STATEMENTS = [
    "out.append(fl.many_7({n}))",
    "out.append(fl.Model(lr={n}).learning_rate)  # fl.many_7",
    "out.append(fl.maths.keep({n}))",
    "out.append((fl\n  .old_maths).keep({n})); out.append('é fl.many_7')",
    "from fakelib import old_name; out.append(old_name({n}))",
    "def f(fl=None):\n\treturn fl and fl.many_7\nout.append(f())",
    "out.append([fl.old_name(x) for x in range({n})])",
    "out.append(f'{{fl.old_name({n})}}')",
    "out.append(fl.rough(-{n}))",
]


@pytest.mark.parametrize("seed", range(2))
def test_random_programs_keep_their_output_and_settle_in_one_run(fake, seed):
    rng = random.Random(seed)
    names = [f"program_{number}.py" for number in range(8)]
    for name in names:
        lines = [each.format(n=rng.randrange(9)) for each in rng.choices(STATEMENTS, k=8)]
        text = "import fakelib as fl\nout = [fl.many_1()]\n" + "\n".join(lines) + "\nprint(ascii(out))\n"
        fake.write(name, rng.choice(SAVERS)(text))
    before = [fake.command("run", name).stdout for name in names]
    assert "Rewrote 8 of 8" in fake.command("fix", "--write", ".", status=1).stderr
    assert [fake.command("run", name).stdout for name in names] == before
    assert fake.command("fix", ".", status=1).stdout == ""


def test_hard_links_and_the_owner_survive(fake):
    path = fake.write("code.py", OLD)
    alone = fake.write("alone.py", OLD)
    os.link(str(path), str(fake.folder / "twin.txt"))
    owner = (1234, 1234) if os.geteuid() == 0 else (os.getuid(), os.getgid())
    for each in (path, alone):
        os.chown(str(each), *owner)
    fake.command("fix", "--write", ".")
    assert (fake.folder / "twin.txt").read_text(encoding="utf-8") == NEW == alone.read_text(encoding="utf-8")
    assert {(each.stat().st_uid, each.stat().st_gid) for each in (path, alone)} == {owner}
    assert sorted(os.listdir(str(fake.folder))) == ["alone.py", "code.py", "twin.txt"]


def test_old_environments_and_links_that_lead_outside_are_left_alone_and_named(fake):
    spared = [fake.write(name, OLD) for name in ("shared/code.py", "project/env/lib/python3.6/site.py")]
    fake.write("project/env/bin/activate_this.py")
    fake.write("project/own.py", OLD)
    (fake.folder / "project/link.py").symlink_to(spared[0])
    (fake.folder / "project/linked").symlink_to(spared[0].parent)
    said = fake.command("fix", "--write", "project").stderr
    assert [each.read_text(encoding="utf-8") for each in spared] == [OLD, OLD] and "Rewrote 1 of 1" in said
    assert all(f"project/{name}:1:1: [note]" in said for name in ("env", "link.py", "linked"))


def test_a_leftover_in_working_code_is_reported_and_left(fake):
    text = "import fakelib\nprint(fakelib.maths.keep(0.5))\ndef unused():\n    return fakelib.many_1\n"
    assert fixed(fake, text) == text.encode()
    assert "lacks fakelib.many_1" in fake.command("check", "code.py", status=1).stdout


def test_an_age_that_rests_on_a_hint_is_not_written_down(fake):
    text = "import fakelib\nfakelib.old_name(), fakelib.maths.dated()\nprint(fakelib.maths.keep(0.75))\n"
    assert fixed(fake, text) == text.encode()
    assert "add the comment `# compat-shims: fakelib<1.5`" in fake.command("fix", "code.py", status=1).stderr
    assert b"old_ways.keep" in fixed(fake, "# compat-shims: fakelib<1.5\n" + text)


def test_a_helper_of_both_an_old_and_an_undated_script_keeps_its_meaning_open(fake):
    helper = fake.write("helper.py", "import fakelib\nprint(fakelib.maths.keep(0.75))\n")
    fake.write("first_try.py", "import fakelib, helper\nfakelib.many_1()\n")
    fake.write("train.py", "import helper\nprint()\n")
    said = fake.command("fix", "--write", ".", status=1).stderr
    assert "old_ways" not in helper.read_text() and "either side" in said


@pytest.mark.parametrize("seed", range(2))
def test_only_statements_that_check_reports_are_edited(fake, seed):
    rng = random.Random(seed)
    for number in range(8):
        files = {f"program_{number}.py": "import fakelib\nfakelib.many_2()\nx = fakelib.Model(lr=1)\n"}
        fake.write(f"program_{number}.py", clutter.added_to(files, rng, clutter.FAKELIB)[f"program_{number}.py"])
    findings = json.loads(fake.command("check", "--json", ".", status=1).stdout)["findings"]
    changes = json.loads(fake.command("fix", "--json", ".", status=1).stdout)["changes"]
    changes = [each for each in changes if each["file"] != "legacy_helpers.py"]
    assert len(changes) == 8
    for change in changes:
        lines = (fake.folder / change["file"]).read_text().splitlines()
        reported = {lines[each["line"] - 1] for each in findings if each["file"] == change["file"]}
        assert {line[1:] for line in change["diff"].splitlines()[2:] if line.startswith("-")} <= reported


def test_ten_times_the_edits_take_about_ten_times_the_calls(fake):
    """Calls are counted, since times on a busy machine say little."""
    counting = """
        import cProfile, pstats
        profile = cProfile.Profile()
        try:
            profile.runcall(__import__, "fake_command")
        finally:
            open("calls.txt", "w").write(str(pstats.Stats(profile).total_calls))
    """
    fake.program = fake.install("counting.py", counting).stem
    cell = "from fakelib import old_maths as m\nfakelib.Model(lr=fakelib.old_name(m.modern))"
    counts = []
    for cells in (2, 22, 202):
        fake.write("book.ipynb", notebook("import fakelib", *[cell] * cells))
        assert fake.command("fix", "book.ipynb", status=1).stdout.count("learning_rate=fakelib.new_name") == cells
        counts.append(int((fake.folder / "calls.txt").read_text()))
    assert counts[2] - counts[0] < 11 * (counts[1] - counts[0])
