"""How far rounding alone moves each quantity, learned from a second run here whose weights were shaken a little.

Training can blow rounding up. Adam does so with a bias before a normalisation, whose gradient is nothing but rounding.
"""

from collections import defaultdict
from typing import Dict, Iterator, List, Optional, Tuple

from compat_shims._tools.compare import gaps
from compat_shims._tools.compare.aligning import by_kind
from compat_shims._tools.compare.recordings import Event, Quantity, Recording


def movements(run: Recording, shaken: Recording) -> Dict[int, float]:
    """By the `id` of each quantity of the run. One value can stay put by luck, so it is the most until then."""
    starts: Dict[Optional[int], List[float]] = {}
    most: Dict[Tuple[object, ...], float] = defaultdict(float)
    found = {}
    for event, own, twin in _twins(run, shaken):
        moves = [second - first if first != second else 0 for first, second in zip(own.values, twin.values)]
        if own.role == "start":
            starts[own.id] = moves
        elif own.role == "weight" and own.id in starts:
            moves = [move - first for move, first in zip(moves, starts[own.id])]
        key = own.role, own.name, own.id, own.shape, event.file, event.line
        found[id(own)] = most[key] = max([most[key], *(abs(move) for move in moves if move == move)])
    return found


def _twins(run: Recording, shaken: Recording) -> Iterator[Tuple[Event, Quantity, Quantity]]:
    others = {kind: iter(events) for kind, events in by_kind(shaken).items()}
    for event in run.events:
        other = next(others.get(event.kind, iter(())), None)
        for own, twin in zip(event.quantities, other.quantities if other else ()):
            if own.role == twin.role and gaps.sizes(own) == gaps.sizes(twin):
                yield event, own, twin
