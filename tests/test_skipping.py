"""The IDs that a program logs are what gets it through. This runs each program twice, so it is not part of CI."""

import pytest

from tests.support import programs, stacks

pytestmark = [pytest.mark.stack, pytest.mark.slow]
# Those that speak to compat_shims itself have settings of their own.
MENDED = [
    program
    for program in programs.every_program()
    if programs.header(program)["fails"] != "never" and "compat_shims" not in program.read_text(encoding="utf-8")
]


@pytest.mark.parametrize("program", MENDED, ids=lambda program: str(program.relative_to(stacks.ROOT / "tests")))
def test_a_program_fails_with_its_ids_skipped(program, tmp_path):
    stack, skipped = programs.header(program)["stack"].split()[0], set()
    # Another entry may step in for one that is skipped, and says so.
    for attempt in range(5):
        scratch = tmp_path / str(attempt)
        scratch.mkdir()
        done = programs.run(program, stack, scratch, skip=sorted(skipped))
        logged = programs.patched_ids(scratch)
        assert not logged & skipped, done.stdout
        if done.returncode != 0 or not logged:
            break
        skipped |= logged
    assert done.returncode != 0 and (skipped or program == programs.ONLY_WARNED), done.stdout
