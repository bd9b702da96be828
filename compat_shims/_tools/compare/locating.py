"""Where a difference comes from: what the call was given, or the first layer whose output differs."""

from typing import Optional

from compat_shims._tools.compare import gaps, pairing
from compat_shims._tools.compare.gaps import Tolerance
from compat_shims._tools.compare.pairing import Pair
from compat_shims._tools.compare.recordings import Event, Quantity


def other_input(old: Event, new: Event, tolerance: Tolerance) -> Optional[Pair]:
    def agrees(first: Quantity, second: Quantity) -> bool:
        return gaps.between(first, second, tolerance).agrees

    pairs = pairing.by_shape(old.having("input"), new.having("input"), agrees).found
    return next((pair for pair in pairs if not agrees(*pair)), None)


def first_layer(old: Event, new: Event, tolerance: Tolerance) -> Optional[Pair]:
    """A port may have more or fewer layers. Then the search starts after the last one that both have."""
    olds, news = old.having("layer"), new.having("layer")

    def agrees(first: Quantity, second: Quantity) -> bool:
        return gaps.between(first, second, tolerance).agrees

    pairs = pairing.by_shape(olds, news, agrees).found
    agreeing = [pair for pair in pairs if agrees(*pair)]
    if len(olds) == len(news):
        same = {id(each) for pair in agreeing for each in pair}
        olds, news = ([each for each in side if id(each) not in same] for side in (olds, news))
    elif agreeing:
        olds, news = (side[list(map(id, side)).index(id(last)) + 1 :] for side, last in zip((olds, news), agreeing[-1]))
    return next(zip(olds, news), None)
