"""Keeping the numbers that a seed gave. The choice of stream is one option of the whole process."""

import os
import re
import sys
from typing import Any

from compat_shims.toolkit import (
    Call,
    Change,
    Code,
    Program,
    doubt,
    is_running,
    program_era,
    users_program,
    warn,
)

_OPTION = "jax_threefry_partitionable"
_CHANGED = "0.5.0"
# Typed keys came after the last Haiku that needs our help to use them.
_TYPED_KEYS = "0.4.11"
_SEEDING = re.compile(r"random|PRNG|[Rr]ngs?\b")
_SETTING = re.compile(r"""update\(\s*["']{0}|threefry_partitionable\((True|False)""".format(_OPTION))


def follow_era(change: Change) -> None:
    era = program_era("jax")
    if not (era.is_mismatched() or era.may_be_old()) or not _is_ours_to_choose():
        return
    if is_running("jax", ">=" + _CHANGED):
        if era.precedes(_CHANGED):
            _choose(change, False, era.because())
        elif era.is_unsure_of(_CHANGED) and _config().values[_OPTION]:
            doubt(era, "What a seed gives", _CHANGED)
    elif era.follows(_CHANGED) and is_running("jax", ">=0.4.1"):
        _choose(change, True, era.because(newer=True))
    elif not era.precedes(_CHANGED):
        warn(_OPTION, f"Seeds give other numbers here than on JAX {_CHANGED} and later. {era.because(newer=True)}")


def follow_haiku(change: Change) -> None:
    """A program that shows nothing newer is as old as the only JAX releases on which its Haiku ran."""
    era = program_era("jax")
    if is_running("jax", "<" + _CHANGED) or era.follows(_CHANGED) or not _is_ours_to_choose():
        return
    if not era.follows(_TYPED_KEYS):
        _choose(change, False, "The program shows no sign of a later JAX.")
    elif _config().values[_OPTION]:
        warn(_OPTION, f"{change.shim.reason} The program is newer, so it keeps today's. {era.because(newer=True)}")


def _config() -> Any:
    return sys.modules["jax"].config


def _is_ours_to_choose() -> bool:
    is_chosen = _OPTION.upper() in os.environ or users_program().first(_sets_the_option)
    return not is_chosen and bool(users_program().first(_may_draw_numbers))


def _sets_the_option(program: Program, code: Code) -> bool:
    return code.mentions("threefry") and bool(_SETTING.search(code.text))


def _may_draw_numbers(program: Program, code: Code) -> bool:
    return bool(_SEEDING.search(code.text))


def _choose(change: Change, value: bool, because: str) -> None:
    if _config().values[_OPTION] != value:
        change.note(f"Setting {_OPTION} to {value}.", because=because)
        _config().update(_OPTION, value)
        change.on_undo(lambda: _config().update(_OPTION, not value))


def resampled(call: Call) -> Any:
    result = call.proceed()
    # Only integers narrower than 32 bits are drawn differently.
    if not call.shim.id.endswith("randint") or result.dtype.itemsize < 4:
        era, changed = call.era(), call.shim.changed or ""
        if era.precedes(changed) or era.is_unsure_of(changed):
            call.note(because=era.because())
    return result
