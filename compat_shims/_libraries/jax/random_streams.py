"""Keeping the numbers that a seed gave. The choice of stream is one option of the whole process."""

import os
import re
import sys

from compat_shims.shim import Patch
from compat_shims.toolkit import (
    Change,
    Code,
    Program,
    Rank,
    doubt,
    era_of,
    is_running,
    program_era,
    users_program,
    warn,
)

OPTION = "jax_threefry_partitionable"
CHANGED = "0.5.0"
FIX = f"set it yourself with jax.config.update('{OPTION}', ...)"
# A program with typed keys is later than the libraries that need our help to run on JAX 0.5.
_TYPED_KEYS = "0.4.11"
_SEEDING = r"random|PRNG|[Rr]ngs?\b"
_SETTING = rf"""update\(\s*["']{OPTION}|threefry_partitionable\((True|False)"""


def is_partitionable() -> bool:
    return bool(sys.modules["jax"].config.values[OPTION])


def is_ours_to_choose() -> bool:
    return not _is_chosen() and bool(users_program().first(_may_draw_numbers))


def _is_chosen() -> bool:
    return bool(OPTION.upper() in os.environ or users_program().first(_sets_the_option))


def choose(change: Change, value: bool, because: str) -> None:
    if is_partitionable() != value:
        config = sys.modules["jax"].config
        change.note(f"Setting {OPTION} to {value}.", because=because)
        config.update(OPTION, value)
        change.on_undo(lambda: config.update(OPTION, not value))


def _sets_the_option(program: Program, code: Code) -> bool:
    return code.mentions("threefry") and bool(re.search(_SETTING, code.text))


def _may_draw_numbers(program: Program, code: Code) -> bool:
    return bool(re.search(_SEEDING, code.text))


def _follow_era(change: Change) -> None:
    era = program_era("jax")
    if not (era.is_mismatched() or era.may_be_old()) or not is_ours_to_choose():
        return
    if is_running("jax", ">=" + CHANGED):
        if era.precedes(CHANGED):
            choose(change, False, era.because())
        elif era.is_unsure_of(CHANGED) and is_partitionable():
            doubt(era, "What a seed gives", CHANGED)
    elif era.follows(CHANGED) and is_running("jax", ">=0.4.1"):
        choose(change, True, era.because(newer=True))
    elif not era.precedes(CHANGED):
        warn(OPTION, f"Seeds give other numbers here than on JAX {CHANGED} and later. {era.because(newer=True)}")


def follow_old_library(change: Change) -> None:
    """A program that shows nothing newer is as old as the only JAX releases on which one of its libraries ran."""
    era = program_era("jax")
    if is_running("jax", "<" + CHANGED) or era.follows(CHANGED):
        return
    if not era.follows(_TYPED_KEYS):
        choose(change, False, "The program shows no sign of a later JAX.")
    elif is_partitionable():
        warn(OPTION, f"{change.shim.reason} The program is newer, so it keeps today's. {era.because(newer=True)}")


def _follow_installed_package(change: Change) -> None:
    """Only a line that is sure to run, and to fail without us, shows that the program never ran on a later JAX."""
    if change.code is None or not change.code.is_installed or _is_chosen():
        return
    bound = era_of(change.code, "jax").before
    # The program need not name a seed itself: the package, or another, may draw for it.
    if bound is not None and bound.rank == Rank.PROOF and bound.is_firm:
        follow_old_library(change)


SHIMS = [
    Patch(
        "jax.config." + OPTION,
        _follow_era,
        per_file=True,
        reason="JAX 0.5.0 turned this option on, which changed the numbers that every seed gives.",
        fix=FIX,
    ),
    Patch(
        "jax.random.old_packages",
        _follow_installed_package,
        per_file=True,
        written_before=CHANGED,
        versions=">=" + CHANGED,
        reason="A package of this program runs only on JAX before 0.5.0, which drew other numbers from each seed.",
        fix=FIX,
    ),
]
