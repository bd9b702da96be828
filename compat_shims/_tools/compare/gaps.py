"""How far one quantity is from another, and how far it may be."""

import math
from typing import NamedTuple, Optional, Sequence

from compat_shims._tools.compare.recordings import Quantity

# A weight's change is a difference of nearly equal numbers, so it has fewer good digits than the weight.
_FOR_CHANGES, _ROUNDING = 10, 1e-6


class Tolerance(NamedTuple):
    relative: float
    absolute: float


class Gap(NamedTuple):
    """The values at `worst` are furthest out of tolerance. `scale` is the usual size of the values, or their change."""

    agrees: bool
    largest: float
    scale: float
    worst: Optional[int]


def sizes(quantity: Quantity) -> Sequence[int]:
    return tuple(size for size in quantity.shape if size != 1)


def between(old: Quantity, new: Quantity, tolerance: Tolerance, start: Optional[Quantity] = None) -> Gap:
    """With the `start` of a weight, its change has to agree too. Else a small learning rate would hide any fault."""
    if sizes(old) != sizes(new) or (old.role == "result" and old.shape != new.shape):
        return Gap(False, math.inf, 0, None)
    scale = usual_size(old.values)
    if old.values == new.values:
        return Gap(True, 0, scale, None)
    limits = [tolerance.relative * max(abs(value), scale) for value in old.values]
    if start is not None and start.shape == old.shape:
        changes = [value - first for value, first in zip(old.values, start.values)]
        rounding, scale = _ROUNDING * scale, usual_size(changes)
        for_changes = (_FOR_CHANGES * tolerance.relative * max(abs(change), scale) + rounding for change in changes)
        limits = list(map(min, limits, for_changes))
    distances = list(map(distance, old.values, new.values))
    excess = [gap - limit if 0 < gap < math.inf else gap for gap, limit in zip(distances, limits)]
    worst = max(range(len(excess)), key=excess.__getitem__)
    return Gap(excess[worst] <= tolerance.absolute, max(distances), scale, worst)


def distance(first: float, second: float) -> float:
    if first == second or (math.isnan(first) and math.isnan(second)):
        return 0
    return abs(first - second) if math.isfinite(first) and math.isfinite(second) else math.inf


def usual_size(values: Sequence[float]) -> float:
    """The median of those that are not zero, so that a few huge values, as in a mask, do not excuse the others."""
    found = sorted(abs(value) for value in values if value and math.isfinite(value))
    return found[(len(found) - 1) // 2] if found else 0
