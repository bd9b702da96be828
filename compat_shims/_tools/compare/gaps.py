"""How far one quantity is from another, and how far it may be."""

import math
from operator import add
from typing import List, NamedTuple, Optional, Sequence

from compat_shims._tools.compare.recordings import Quantity

# A weight's change is a difference of nearly equal numbers, so it has fewer good digits than the weight.
_FOR_CHANGES, _ROUNDING = 10, 1e-6


class Tolerance(NamedTuple):
    relative: float
    absolute: float


class Gap(NamedTuple):
    """The values at `worst` are furthest out of tolerance. `extent` is the largest value, or change of one."""

    agrees: bool
    largest: float
    extent: float
    worst: Optional[int]


def sizes(quantity: Quantity) -> Sequence[int]:
    return tuple(size for size in quantity.shape if size != 1)


def between(old: Quantity, new: Quantity, tolerance: Tolerance, start: Optional[Quantity] = None) -> Gap:
    """With the `start` of a weight, its change has to agree too. Else a small learning rate would hide any fault."""
    if sizes(old) != sizes(new) or (old.role == "result" and old.shape != new.shape):
        return Gap(False, math.inf, 0, None)
    if old.values == new.values:
        return Gap(True, 0, 0, None)
    measured: Sequence[float] = old.values
    limits = _limits(measured, tolerance.relative)
    if start is not None and start.shape == old.shape:
        measured = [value - first for value, first in zip(old.values, start.values)]
        for_changes = map(add, _limits(measured, _FOR_CHANGES * tolerance.relative), _limits(old.values, _ROUNDING))
        limits = list(map(min, limits, for_changes))
    distances = list(map(_distance, old.values, new.values))
    excess = [gap - limit if 0 < gap < math.inf else gap for gap, limit in zip(distances, limits)]
    worst = max(range(len(excess)), key=excess.__getitem__)
    extent = max(map(abs, filter(math.isfinite, measured)), default=0)
    return Gap(excess[worst] <= tolerance.absolute, max(distances), extent, worst)


def _limits(values: Sequence[float], share: float) -> List[float]:
    """A value near zero is measured by the median, which a few huge values, as in a mask, do not raise."""
    found = sorted(abs(value) for value in values if value and math.isfinite(value))
    usual = found[(len(found) - 1) // 2] if found else 0
    return [share * max(abs(value), usual) for value in values]


def _distance(first: float, second: float) -> float:
    if first == second or (math.isnan(first) and math.isnan(second)):
        return 0
    return abs(first - second) if math.isfinite(first) and math.isfinite(second) else math.inf
