"""One place where two runs part."""

import math
from typing import NamedTuple, Optional

from compat_shims._tools.compare import gaps
from compat_shims._tools.compare.pairing import Pair
from compat_shims._tools.compare.recordings import Event

CHANGES = ("gradient", "weight")
# Past these shares of a result, or of a weight's change, a run that rounding moves so far proves nothing.
_GROSS_RESULT, _GROSS_CHANGE = 0.01, 0.1


class Difference(NamedTuple):
    """It has a `pair` and a `gap`, or else a `summary`. `step` counts the steps up to and with this event."""

    event: Event
    step: int
    pair: Optional[Pair] = None
    gap: Optional[gaps.Gap] = None
    summary: str = ""
    layer: Optional[Pair] = None
    input: Optional[Pair] = None

    @classmethod
    def of(cls, event: Event, pair: Pair) -> "Difference":
        return cls(event, 0, pair, gaps.between(*pair, gaps.Tolerance(0, 0)))

    def is_of_a_change(self) -> bool:
        return self.pair is not None and self.pair[0].role in CHANGES

    def is_gross_result(self) -> bool:
        return not self.is_of_a_change() and self.share() > _GROSS_RESULT

    def is_gross_change(self) -> bool:
        return self.is_of_a_change() and self.share() > _GROSS_CHANGE

    def share(self) -> float:
        if self.gap is None or not self.gap.largest:
            return 0
        return self.gap.largest / self.gap.extent if self.gap.extent else math.inf
