"""Keeping the numbers that a seed gave. The choice of stream is one option of the whole process."""

import os
import re
import sys
from typing import Any

from compat_shims._libraries.jax.shared.old_calls import other_result, was_allowed
from compat_shims.shim import Patch
from compat_shims.toolkit import Call, Change, Code, Program, doubt, is_running, program_era, users_program, warn

OPTION = "jax_threefry_partitionable"
CHANGED = "0.5.0"
FIX = f"set it yourself with jax.config.update('{OPTION}', ...)"
_SEEDING = r"random|PRNG|[Rr]ngs?\b"
_SETTING = rf"""update\(\s*["']{OPTION}|threefry_partitionable\((True|False)"""
_RESAMPLED = {
    "0.4.14": ("gamma", "loggamma", "beta", "dirichlet", "t"),
    "0.7.1": ("randint",),
}
_NEW_ALGORITHM = "Its algorithm changed: the distribution is the same, but a seed can give other numbers."


def is_partitionable() -> bool:
    return bool(sys.modules["jax"].config.values[OPTION])


def is_ours_to_choose() -> bool:
    is_chosen = OPTION.upper() in os.environ or users_program().first(_sets_the_option)
    return not is_chosen and bool(users_program().first(_may_draw_numbers))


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


def _resampled(call: Call) -> Any:
    result = call.proceed()
    # Only integers narrower than 32 bits are drawn differently.
    if (not call.shim.wraps.endswith("randint") or result.dtype.itemsize < 4) and was_allowed(call):
        call.note(because=call.era().because())
    return result


SHIMS = [
    Patch(
        "jax.config." + OPTION,
        _follow_era,
        per_file=True,
        reason="JAX 0.5.0 turned this option on, which changed the numbers that every seed gives.",
        fix=FIX,
    ),
    *(
        other_result("jax.random." + name, _resampled, changed, _NEW_ALGORITHM, fidelity="approximate")
        for changed, names in _RESAMPLED.items()
        for name in names
    ),
]
