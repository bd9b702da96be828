"""`register()` takes every kind of entry that the built-in catalog has."""

import json

import pytest

from tests.support.stacks import ROOT

JOB = """
import shims_on, compat_shims, fakelib
from compat_shims import toolkit
from compat_shims.shim import Adapt, Order, Patch, Step

seen = []

def adapting(word):
    def use(call):
        seen.append(word)
        call.note()
        return call.proceed()
    return Adapt("fakelib.new_name." + word, use, wraps="fakelib.new_name")

def step(word, fails=False):
    def use(change, value):
        seen.append((word, value / (not fails)))
        change.note()
    return Step("fakelib.job." + word, use, of="a job")
"""


def test_the_shims_of_one_function_share_a_wrapper_and_run_in_the_written_order(fake):
    fake.run(
        JOB
        + """
real = fakelib.new_name
compat_shims.register(*map(adapting, "bac"), Order("fakelib.new_name", *("fakelib.new_name." + each for each in "abc")))
assert fakelib.new_name(2) == 4 and seen == list("abc") and fakelib.new_name.__wrapped__ is real

from fakelib import new_name
compat_shims.install(skip=["fakelib.new_name.b"])
del seen[:]
assert new_name(2) == fakelib.new_name(2) == 4 and seen == list("acac")
compat_shims.uninstall()
assert new_name(2) == 4 and len(seen) == 4 and fakelib.new_name is real
"""
    )


def test_a_shim_that_fails_leaves_the_later_ones_to_run(fake):
    done = fake.run(
        JOB
        + """
broken = Adapt("fakelib.new_name.broken", lambda call: 1 / 0, wraps="fakelib.new_name")
compat_shims.register(broken, adapting("a"), Order("fakelib.new_name", broken.id, "fakelib.new_name.a"))
assert fakelib.new_name(2) == 4 and seen == ["a"]
"""
    )
    assert "the shim for fakelib.new_name.broken failed" in done.stderr


STEPS = (
    JOB
    + """
order = Order("a job", *("fakelib.job." + each for each in "abc"))
compat_shims.register(step("c"), step("a"), step("b", fails=True), order)
"""
)


def test_each_step_is_skipped_and_fails_by_itself(fake):
    done = fake.run(
        STEPS
        + """
toolkit.run_steps("a job", 1)
compat_shims.install(skip=["fakelib.job.a"])
toolkit.run_steps("a job", 2)
assert seen == [("a", 1), ("c", 1), ("c", 2)]
"""
    )
    assert "the shim for fakelib.job.b failed" in done.stderr


def test_strict_mode_stops_at_a_step_that_fails(fake):
    done = fake.run(STEPS + "toolkit.run_steps('a job', 1)", status=1, COMPAT_SHIMS="strict")
    assert "fakelib.job.b failed, and strict mode does not go on without it" in done.stderr


def test_what_a_shim_keeps_is_dropped_with_its_patches(fake):
    fake.run(
        JOB
        + """
import gc, weakref

class Count:
    calls = 0

def count(call):
    toolkit.kept(Count).calls += 1
    return call.proceed()

def apply(change):
    change.wrap("fakelib.new_name", count)
    change.wrap("fakelib.new_name", count)

compat_shims.register(Patch("fakelib.counting", apply))
fakelib.new_name(), fakelib.new_name()
kept = weakref.ref(toolkit.kept(Count))
assert kept().calls == 2
compat_shims.uninstall()
gc.collect()
assert kept() is None and not hasattr(fakelib.new_name, "__wrapped__")
"""
    )


WORKED_EXAMPLE = (ROOT / "docs" / "contributing.md").read_text(encoding="utf-8").split("```python\n")[3].split("```")[0]
MORE_KINDS = """
from compat_shims.shim import Alias, Meaning, Namespace, Rule

SHIMS += [
    Meaning("mylib.SCALE", 255, changed="2.0"),
    Namespace("mylib.core", "mylib", removed="2.0"),
    Rule("mylib.old", lambda name: Alias(name, name.replace("old_", "")), under=("mylib",), excluding=("mylib.core",)),
]
"""
MYLIB = "__version__ = '2.1'\nSCALE = 1\ndef drop(x, rate, noise_shape=None):\n    return x * (1 - rate)"
OLD_CALL = "import mylib\nprint(mylib.drop(4, 0.75, noise_shape=None))\n"


@pytest.fixture
def mylib(sandbox):
    sandbox.install("mylib/__init__.py", MYLIB)
    sandbox.install("mylib_shims.py", WORKED_EXAMPLE + MORE_KINDS)
    sandbox.install("mylib_shims-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: mylib_shims\nVersion: 1\n")
    sandbox.install("mylib_shims-1.dist-info/entry_points.txt", "[compat_shims.catalogs]\nmylib = mylib_shims:SHIMS\n")
    return sandbox


def test_the_worked_example_mends_old_code_and_leaves_new_code_alone(mylib):
    mylib.write("old.py", OLD_CALL)
    done = mylib.command("run", "old.py")
    assert done.stdout == "3.0\n" and "The code is for mylib<2.0: old.py:2 passes noise_shape=" in done.stderr
    mylib.write("new.py", "import mylib\nprint(mylib.drop(4, 0.75), mylib.SCALE)")
    done = mylib.command("run", "new.py")
    assert (done.stdout, done.stderr) == ("1.0 1\n", "")


def test_the_worked_example_reaches_check_and_fix(mylib):
    mylib.write("main.py", OLD_CALL)
    findings = json.loads(mylib.command("check", "--json", "main.py", status=1).stdout)["findings"]
    assert [(each["line"], each["id"]) for each in findings if each["category"] == "silent"] == [(2, "mylib.drop")]
    assert (
        "+print(mylib.drop(4, rate=1 - (0.75), noise_shape=None))" in mylib.command("fix", "main.py", status=1).stdout
    )


def test_a_plugin_supplies_modules_meanings_and_families_of_names(mylib):
    mylib.write("old.py", "import mylib\nfrom mylib.core import drop\nprint(mylib.old_drop is drop, mylib.SCALE)")
    assert mylib.command("run", "old.py").stdout == "True 255\n"


def test_a_meaning_holds_when_its_line_runs_again(mylib):
    mylib.write("old.py", "import mylib.core\nprint({mylib.SCALE for _ in range(50)})")
    assert mylib.command("run", "old.py").stdout == "{255}\n"


@pytest.mark.parametrize("entry, words", [("'x'", "expected an entry"), ("Library('fakelib', 'F')", "known already")])
def test_nothing_is_registered_if_one_entry_is_unfit(fake, entry, words):
    done = fake.run(
        f"""
        import shims_on, compat_shims, fakelib
        from compat_shims.shim import Alias, Library
        try:
            compat_shims.register(Alias("fakelib.mine", "fakelib.new_name"), {entry})
        except (TypeError, ValueError) as error:
            print(error)
        fakelib.mine
    """,
        status=1,
    )
    assert words in done.stdout and "has no attribute 'mine'" in done.stderr
