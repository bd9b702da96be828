"""Calling NumPy on a line's behalf. Its warnings blame the nearest frame, and are shown once for each line."""

import sys
from types import FrameType, FunctionType
from typing import Any, Callable, Dict, Tuple

_MOST_PLACES = 10000


def _relay(function: Any, args: Any, kwargs: Any) -> Any: return function(*args, **kwargs)  # fmt: skip


class Relays(Dict[Tuple[int, int], Tuple[Callable[..., Any], object]]):
    """By place in the code. Each keeps its code object alive, so that the ID is not used again."""

    def at(self, frame: FrameType) -> Callable[..., Any]:
        """A `relay(function, args, kwargs)` whose frame has the file, line and globals of this one."""
        if sys.version_info < (3, 8):
            # Code cannot be moved there, so a warning names this file.
            return _relay
        code = frame.f_code
        place = id(code), frame.f_lasti
        found = self.get(place)
        if found is None:
            # A loop round `eval` brings new code without end.
            if len(self) > _MOST_PLACES:
                self.clear()
            moved = _relay.__code__.replace(co_filename=code.co_filename, co_firstlineno=frame.f_lineno or 1)
            found = self[place] = FunctionType(moved, frame.f_globals), code
        return found[0]
