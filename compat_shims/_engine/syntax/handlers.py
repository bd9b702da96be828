"""Which errors a running frame would catch, read from its bytecode, for code that has no source."""

import dis
from types import FrameType
from typing import Any, FrozenSet, Iterator, List, Set

from compat_shims._engine.syntax.guards import ANY_ERROR, BROAD_ERRORS

_LOADS = ("LOAD_NAME", "LOAD_GLOBAL")
_MATCHING = (*_LOADS, "PUSH_EXC_INFO", "DUP_TOP", "BUILD_TUPLE", "COMPARE_OP", "CHECK_EXC_MATCH", "EXTENDED_ARG")


def caught(frame: FrameType) -> FrozenSet[str]:
    bytecode = dis.Bytecode(frame.f_code)
    instructions = list(bytecode)
    errors: Set[str] = set()
    for start in _active_handlers(bytecode, instructions, frame.f_lasti):
        errors.update(_clauses(instructions, start))
    return frozenset(ANY_ERROR if error in BROAD_ERRORS else error for error in errors)


def _active_handlers(bytecode: Any, instructions: List[dis.Instruction], offset: int) -> Iterator[int]:
    if not hasattr(bytecode, "exception_entries"):
        for each in instructions:
            if each.opname in ("SETUP_EXCEPT", "SETUP_FINALLY") and each.offset < offset < each.argval:
                yield each.argval
        return
    # From 3.11 on, a table gives the innermost handler, whose own code is covered by the next.
    seen = set()
    while offset not in seen:
        seen.add(offset)
        for entry in bytecode.exception_entries:
            if entry.start <= offset < entry.end:
                offset = entry.target
                yield offset
                break


def _clauses(instructions: List[dis.Instruction], start: int) -> Iterator[str]:
    """The errors that the `except` clause at `start` and those after it name."""
    errors = []
    for each in instructions:
        if each.offset < start:
            continue
        if each.opname in _LOADS:
            errors.append(each.argval)
        elif "JUMP" in each.opname and errors:
            yield from errors
            if each.argval > start:
                yield from _clauses(instructions, each.argval)
            return
        elif each.opname not in _MATCHING:
            if each.opname == "POP_TOP" and not errors:
                yield ANY_ERROR
            return
