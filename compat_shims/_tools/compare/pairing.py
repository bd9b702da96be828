"""Which quantity of one run is which of the other. Names are of little help: releases and ports choose their own."""

from collections import defaultdict
from typing import Any, Callable, Dict, List, NamedTuple, Sequence, Tuple

from compat_shims._tools.compare import gaps
from compat_shims._tools.compare.recordings import Quantity

Pair = Tuple[Quantity, Quantity]
Agrees = Callable[[Quantity, Quantity], bool]
# How many others of its shape a quantity is tried against.
_MOST_TRIED = 32


class Pairs(NamedTuple):
    found: List[Pair]
    alone: List[Quantity]


def by_shape(old: Sequence[Quantity], new: Sequence[Quantity], agrees: Agrees) -> Pairs:
    """In the reference's order. Those of one shape go by their order, unless their values show another."""
    groups: Dict[Any, Tuple[List[Quantity], List[Quantity]]] = defaultdict(lambda: ([], []))
    for side, quantities in enumerate([old, new]):
        for each in quantities:
            groups[gaps.sizes(each)][side].append(each)
    partners: Dict[int, Quantity] = {}
    for olds, news in groups.values():
        partners.update(_partners(olds, news, agrees))
    taken = set(map(id, partners.values()))
    alone = [each for each in old if id(each) not in partners] + [each for each in new if id(each) not in taken]
    return Pairs([(each, partners[id(each)]) for each in old if id(each) in partners], alone)


def by_name(old: Sequence[Quantity], new: Sequence[Quantity], agrees: Agrees) -> Pairs:
    """Those that have no namesake, such as `acc` and `accuracy`, go by their shapes."""
    old_names, named = {each.name for each in old}, {each.name: each for each in new}
    old_rest = [each for each in old if each.name not in named]
    rest = by_shape(old_rest, [each for each in new if each.name not in old_names], agrees)
    return Pairs([(each, named[each.name]) for each in old if each.name in named] + rest.found, rest.alone)


def _partners(olds: List[Quantity], news: List[Quantity], agrees: Agrees) -> Dict[int, Quantity]:
    found = {id(old): new for old, new in zip(olds, news) if agrees(old, new)}
    taken = set(map(id, found.values()))
    free = [each for each in news if id(each) not in taken]
    for old in olds:
        candidates = free[:_MOST_TRIED] if id(old) not in found else []
        index = next((index for index, new in enumerate(candidates) if agrees(old, new)), None)
        if index is not None:
            found[id(old)] = free.pop(index)
    left = [each for each in olds if id(each) not in found]
    if len(left) == len(free):
        return {**found, **dict(zip(map(id, left), free))}
    named = {each.name: each for each in free}
    return {**found, **{id(old): named.pop(old.name) for old in left if old.name in named}}
