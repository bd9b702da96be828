"""Which errors a running frame would catch, read from its bytecode, for code that has no source."""

import dis
from types import CodeType, FrameType
from typing import Dict, FrozenSet, Iterator, Set

from compat_shims._engine.process import state
from compat_shims._engine.syntax.guards import ANY_ERROR, BROAD_ERRORS

_LOADS = ("LOAD_NAME", "LOAD_GLOBAL")
_MATCHING = (*_LOADS, "PUSH_EXC_INFO", "DUP_TOP", "BUILD_TUPLE", "COMPARE_OP", "CHECK_EXC_MATCH", "EXTENDED_ARG")


def caught(frame: FrameType) -> FrozenSet[str]:
    known = state.answers(_Disassembled)
    if frame.f_code not in known:
        known[frame.f_code] = _Handlers(frame.f_code)
    return known[frame.f_code].caught_at(frame.f_lasti)


class _Disassembled(Dict[CodeType, "_Handlers"]):
    pass


class _Handlers:
    """Those of one code object, which is disassembled once however many places in it are asked about."""

    def __init__(self, code: CodeType) -> None:
        bytecode = dis.Bytecode(code)
        self._instructions = list(bytecode)
        self._positions = {each.offset: position for position, each in enumerate(self._instructions)}
        self._table = getattr(bytecode, "exception_entries", None)
        self._setups = [each for each in self._instructions if each.opname in ("SETUP_EXCEPT", "SETUP_FINALLY")]

    def caught_at(self, offset: int) -> FrozenSet[str]:
        errors: Set[str] = set()
        for start in self._active(offset):
            errors.update(self._clauses(start))
        return frozenset(ANY_ERROR if error in BROAD_ERRORS else error for error in errors)

    def _active(self, offset: int) -> Iterator[int]:
        if self._table is None:
            yield from (each.argval for each in self._setups if each.offset < offset < each.argval)
            return
        # From 3.11 on, a table gives the innermost handler, whose own code is covered by the next.
        seen = set()
        while offset not in seen:
            seen.add(offset)
            for entry in self._table:
                if entry.start <= offset < entry.end:
                    offset = entry.target
                    yield offset
                    break

    def _clauses(self, start: int) -> Iterator[str]:
        """The errors that the `except` clause at `start` and those after it name."""
        errors = []
        for position in range(self._positions[start], len(self._instructions)):
            each = self._instructions[position]
            if each.opname in _LOADS:
                errors.append(each.argval)
            elif "JUMP" in each.opname and errors:
                yield from errors
                if each.argval > start:
                    yield from self._clauses(each.argval)
                return
            elif each.opname not in _MATCHING:
                if each.opname == "POP_TOP" and not errors:
                    yield ANY_ERROR
                return
