"""Taking over the arrays' operators only while old code is about to apply one.

While they are taken over, NumPy cannot reuse a temporary array, which can make an expression five times as slow. From
Python 3.12, `sys.monitoring` tells us of single instructions. So an operator in old code switches ours on, and the
first that other code applies switches them off. Old code is let go too, operator by operator, where it has no need.
"""

import atexit
import math
import sys
import weakref
from collections import defaultdict
from contextlib import suppress
from opcode import opmap
from types import CodeType, FrameType
from typing import Any, DefaultDict, Dict, Iterable, List, Optional, Set

from compat_shims._libraries.numpy.shared import ages
from compat_shims._libraries.numpy.shared.c_types import Slot, Switch
from compat_shims.toolkit import Change, Program, frame_code, program_of

# An operator that has run this often with no need of NumPy 1's rules is watched no longer.
_RUNS = 1000
_OPERATORS = (opmap.get("BINARY_OP"), opmap["COMPARE_OP"])
# Python sets the others aside for debuggers, coverage and profilers.
_TOOL_IDS = (5, 4, 3)
_monitoring: Any = getattr(sys, "monitoring", None)


class Watcher:
    def __init__(self) -> None:
        self.switch = Switch()
        self.tool: Optional[int] = None
        self._tools: List[int] = []
        self._programs: Set[Program] = set()
        # By the ID of a code object and the offset of an operator in it.
        self._runs_left: Dict[int, DefaultDict[int, float]] = {}

    def is_possible(self) -> bool:
        return _monitoring is not None and len(_free_tools()) >= 2

    def start(self, change: Change, slots: Iterable[Slot]) -> None:
        for slot in slots:
            self.switch.add(slot)
        # Python forgets a lone tool's instructions when a debugger or profiler joins in, so we are two.
        self._tools, events = _free_tools()[:2], _monitoring.events
        self.tool = self._tools[0]
        for tool, callback in zip(self._tools, (self._function_starts, _ignore)):
            _monitoring.use_tool_id(tool, "compat_shims")
            _monitoring.register_callback(tool, events.PY_START, callback)
            _monitoring.set_events(tool, events.PY_START)
        _monitoring.register_callback(self.tool, events.INSTRUCTION, self._instruction_starts)
        change.on_undo(self._stop)
        # Finalizers still run while Python empties its modules, ours among them.
        atexit.register(self._stop)

    def watch(self, program: Program) -> None:
        if program not in self._programs:
            self._programs.add(program)
            _monitoring.restart_events()
        frame: Optional[FrameType] = sys._getframe(1)
        while frame is not None:
            self._consider(frame)
            frame = frame.f_back

    def is_watching(self, frame: FrameType) -> bool:
        runs_left = self._runs_left.get(id(frame.f_code))
        return runs_left is not None and runs_left.get(frame.f_lasti, -1) >= 0

    def count(self, frame: FrameType, runs: float) -> None:
        """Take more runs off the operator that the frame is applying. With minus infinity it is watched for good."""
        self._runs_left[id(frame.f_code)][frame.f_lasti] -= runs

    def _stop(self) -> None:
        atexit.unregister(self._stop)
        self.switch.turn(False)
        _monitoring.register_callback(self.tool, _monitoring.events.INSTRUCTION, None)
        while self._tools:
            tool = self._tools.pop()
            _monitoring.set_events(tool, 0)
            _monitoring.register_callback(tool, _monitoring.events.PY_START, None)
            _monitoring.free_tool_id(tool)

    def _function_starts(self, code: CodeType, offset: int) -> Any:
        # An error would come out of whatever function happens to be starting.
        with suppress(OSError, RecursionError):
            self._consider(sys._getframe(1))
        return _monitoring.DISABLE

    def _consider(self, frame: FrameType) -> None:
        code, file = frame.f_code, frame_code(frame)
        if id(code) not in self._runs_left and program_of(file) in self._programs and ages.why_old(file):
            runs = math.inf if ages.is_stated_old(file) else _RUNS
            self._runs_left[id(code)] = defaultdict(lambda: runs)
            weakref.finalize(code, self._runs_left.pop, id(code), None).atexit = False
            _monitoring.set_local_events(self.tool, code, _monitoring.events.INSTRUCTION)

    def _instruction_starts(self, code: CodeType, offset: int) -> Any:
        runs_left = self._runs_left.get(id(code))
        if runs_left is None or code.co_code[offset] not in _OPERATORS:
            return _monitoring.DISABLE
        runs_left[offset] -= 1
        if runs_left[offset] < 0:
            return _monitoring.DISABLE
        # Another thread may switch them off after a call, but not between this test and the operator.
        while not self.switch.is_on:
            self.switch.turn(True)
        return None


def _ignore(code: CodeType, offset: int) -> Any:
    return _monitoring.DISABLE


def _free_tools() -> List[int]:
    return [each for each in _TOOL_IDS if _monitoring.get_tool(each) is None]
