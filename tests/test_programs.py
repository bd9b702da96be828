"""Whole programs on real stacks."""

import pytest

from tests.support import programs, stacks

pytestmark = pytest.mark.stack


def pytest_generate_tests(metafunc):
    runs = []
    for program in programs.every_program():
        header = programs.header(program)
        first, *further = header["stack"].split()
        ways = [("shimmed", first)]
        if metafunc.config.getoption("--all-stacks"):
            ways += [("shimmed", stack) for stack in further] + [("bare", first)]
            ways += [("reference", stack) for stack in header["reference"].split() if stack != "none"]
        name = program.relative_to(stacks.ROOT / "tests").with_suffix("")
        runs += [pytest.param(program, way, stack, id=f"{name}-{way}-{stack}") for way, stack in ways]
    metafunc.parametrize("program, way, stack", runs)


def test_program(program, way, stack, tmp_path):
    fails = programs.header(program)["fails"]
    done = programs.run(program, stack, tmp_path, shimmed=way == "shimmed")
    if way == "bare" and fails != "never":
        assert done.returncode != 0 and fails in done.stdout, done.stdout
        return
    if way == "shimmed" and program == programs.ONLY_WARNED:
        assert done.returncode != 0 and "`# compat-shims: keras<3.0`" in done.stdout, done.stdout
        return
    assert done.returncode == 0, done.stdout
    assert ("compat_shims:" in done.stdout) == (way == "shimmed" and fails != "never"), done.stdout
    assert "so the program goes on without it" not in done.stdout, done.stdout
