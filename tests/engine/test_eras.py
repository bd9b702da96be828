import pytest

START = "import shims_on, fakelib\n"
SHOW = "print(fakelib.maths.keep(0.75))\n"
OLD, NEW = "0.75\n", "0.25\n"


def stating(eras):
    return f"import shims_on, compat_shims\ncompat_shims.install(eras={eras!r})\n"


def test_code_without_evidence_is_modern(fake):
    done = fake.run(START + SHOW + "# fakelib.many_1\n'fakelib.many_1'\n")
    assert (done.stdout, done.stderr) == (NEW, "")


@pytest.mark.parametrize("evidence", ["fakelib.many_1", "fakelib.maths.keep(keep_prob=1)"])
def test_later_evidence_decides_and_is_logged(fake, evidence):
    done = fake.run(START + SHOW + evidence)
    assert done.stdout == OLD and "The code is for fakelib<1.5: main.py:3" in done.stderr


@pytest.mark.parametrize(
    "guarded",
    [
        "if fakelib.__version__ < '1':\n    fakelib.many_1",
        "if hasattr(fakelib, 'many_1'):\n    fakelib.many_1",
        "try:\n    fakelib.many_1\nexcept AttributeError:\n    pass",
    ],
)
def test_a_guarded_name_is_no_evidence(fake, guarded):
    assert fake.run(START + SHOW + guarded).stdout == NEW


def test_code_that_straddles_a_change_is_warned(fake):
    done = fake.run(START + SHOW + "fakelib.old_name")
    assert done.stdout == NEW and "may be from either side" in done.stderr


def test_a_helper_takes_its_programs_era_and_an_installed_module_does_not(fake):
    fake.write("helper.py", "import fakelib\n" + SHOW)
    fake.install("published.py", "import fakelib\n" + SHOW)
    assert fake.run(START + "import helper, published\nfakelib.many_1\n" + SHOW).stdout == OLD + NEW + OLD


def test_in_a_conflict_only_a_file_with_proof_of_its_own_is_old(fake):
    fake.write("helper.py", "import fakelib\n" + SHOW)
    fake.write("modern.py", "import fakelib\nfakelib.maths.modern()\n" + SHOW)
    done = fake.run(START + "import helper, modern\nfakelib.many_1\n" + SHOW)
    assert done.stdout == NEW + NEW + OLD
    [line] = [line for line in done.stderr.splitlines() if "either side" in line]
    assert all(words in line for words in ("helper.py:2", "main.py:3 uses", "modern.py:2 uses", "fakelib<1.5`"))


def test_a_hint_alone_changes_nothing_and_is_said_once(fake):
    fake.write("helper.py", "import fakelib\n" + SHOW)
    done = fake.run(START + "import helper\nfakelib.maths.dated()\n" + SHOW)
    assert done.stdout == NEW + NEW
    [line] = done.stderr.splitlines()
    assert "main.py:3 uses fakelib.maths.dated" in line and "# compat-shims: fakelib<1.5" in line
    assert "refuses to guess" in fake.call("main.py", status=1, COMPAT_SHIMS="strict").stderr


def test_a_hint_is_silent_where_no_number_would_differ(fake):
    assert fake.run(START + "fakelib.maths.dated()").stderr == ""


@pytest.mark.parametrize("sign", ["modern", "fresh"])
def test_a_hint_is_silent_beside_a_sign_of_modern_code(fake, sign):
    done = fake.run(START + f"fakelib.maths.dated(), fakelib.maths.{sign}()\n" + SHOW)
    assert (done.stdout, done.stderr) == (NEW, "")


def test_a_hint_narrows_an_age_that_is_proven(fake):
    assert fake.run(START + "fakelib.maths.dated(), fakelib.old_name\n" + SHOW).stdout == OLD


def test_proof_in_a_branch_yields_to_a_modern_hint_until_it_runs(fake):
    program = START + "import sys\nfakelib.maths.fresh()\nif sys.argv[1:]:\n    fakelib.many_1\n" + SHOW
    done = fake.run(program)
    assert done.stdout == NEW and "either side" in done.stderr
    assert fake.call("main.py", "export").stdout == OLD


def test_a_rescue_that_fires_is_proof_and_says_that_it_came_late(fake):
    done = fake.run(
        START + "import pickle\ndef train(model):\n    model.fit_slowly()\n" + SHOW
        + "train(pickle.loads(pickle.dumps(fakelib.Model())))\n" + SHOW
    )  # fmt: skip
    assert done.stdout == NEW + OLD and "could not be seen earlier" in done.stderr


def test_a_package_of_any_size_is_dated_by_a_module_that_it_imports_last(fake):
    fake.install("big/__init__.py", "".join(f"from big import part_{number}\n" for number in range(400)))
    for number in range(400):
        fake.install(f"big/part_{number}.py", "import fakelib\n" + "#" * 1000 + "\n" + SHOW * (number == 0))
    fake.install("big/part_399.py", "import fakelib\ndef exported():\n    fakelib.many_1")
    assert fake.run(START + "import big").stdout == OLD


def test_an_installed_package_with_a_leftover_beside_modern_code_is_left_alone(fake):
    fake.install("kept_up.py", "import fakelib\ndef leftover():\n    fakelib.many_1\nfakelib.maths.modern()\n" + SHOW)
    done = fake.run(START + "import kept_up")
    assert (done.stdout, done.stderr) == (NEW, "")


def test_an_old_installed_package_does_not_age_its_user(fake):
    fake.install("oldpkg/__init__.py", "import fakelib\nfakelib.many_1\nfrom oldpkg import helper")
    fake.install("oldpkg/helper.py", "import fakelib\n" + SHOW)
    assert fake.run(START + "import oldpkg\n" + SHOW).stdout == OLD + NEW


def test_overrides_win(fake):
    assert fake.run("# compat-shims: fakelib<1.5\n" + START + SHOW).stdout == OLD
    assert fake.run("# compat-shims: fakelib>=2\n" + START + SHOW + "fakelib.many_1").stdout == NEW
    fake.install("published.py", "import fakelib\n" + SHOW)
    setting = "import compat_shims\ncompat_shims.install(eras={'published': 'fakelib<1.5'})\n"
    assert fake.run(START + setting + "import published\n" + SHOW).stdout == OLD + NEW


@pytest.mark.parametrize("imports", ["fakelib, models.net, newer.models", "models.net, newer.models, fakelib"])
@pytest.mark.parametrize("stated", ["models", "models.net"])
@pytest.mark.parametrize("packages", [(), ("models", "newer")])
def test_an_era_stated_for_the_users_own_module_holds_in_any_import_order(fake, imports, stated, packages):
    for package in packages:
        fake.write(package + "/__init__.py")
    fake.write("models/net.py", "import fakelib\n" + SHOW)
    fake.write("newer/models.py", "import fakelib\n" + SHOW)
    done = fake.run(stating({stated: "fakelib<1.5"}) + f"import {imports}\n" + SHOW)
    assert done.stdout == OLD + NEW + NEW


def test_a_named_era_wins_over_the_programs_also_through_a_relative_import(fake):
    fake.write("models/__init__.py", "from . import net")
    fake.write("models/net.py", "import fakelib\n" + SHOW)
    setting = stating({"__main__": "fakelib<1.5", "models.net": "fakelib>=2"})
    assert fake.run(setting + "import fakelib, models\n" + SHOW).stdout == NEW + OLD


def test_a_bad_era_comment_is_reported(fake):
    assert "is ignored" in fake.run("# compat-shims: fakelib before 2\n" + START + SHOW).stderr


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: ("# coding: latin-1\n" + text).encode("latin-1"),
    ],
)
def test_a_file_is_dated_however_it_was_saved(fake, save):
    assert fake.run(save(START + SHOW + "if 'é':\n\tfakelib.many_1\n")).stdout == OLD


def test_threads_that_import_at_once_all_get_the_programs_era(fake):
    for number in range(64):
        fake.write(f"job_{number}.py", "import fakelib\ndef run():\n    return fakelib.maths.keep(0.75)")
    done = fake.run("""
        import shims_on, fakelib, importlib, sys
        from concurrent.futures import ThreadPoolExecutor
        fakelib.many_1
        sys.setswitchinterval(1e-6)
        work = lambda number: importlib.import_module("job_%d" % number).run()
        print(set(ThreadPoolExecutor(8).map(work, range(64))))
    """)
    assert done.stdout == "{0.75}\n" and "failed" not in done.stderr
