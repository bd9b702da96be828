"""Whether the initializers here would have drawn weights like the reference's, which took their place."""

import math
from collections import defaultdict
from typing import Any, Dict, List, NamedTuple, Optional, Sequence

from compat_shims._tools.compare.differences import Difference
from compat_shims._tools.compare.recordings import Draw, Event

# In standard errors. Chance has to stay out of reach for a model of a thousand weights, drawn a thousand times.
_CERTAIN = 6
_FEWEST = 8


class Scale(NamedTuple):
    """The root mean square of a draw."""

    size: float
    draw: Draw


def first_unlike(old: Sequence[Draw], new: Sequence[Draw]) -> Optional[Difference]:
    """Draws of one shape go in the order of their scales, since the runs may have made them in another order."""
    olds, news = _by_shape(old), _by_shape(new)
    for shape, scales in olds.items():
        for first, second in zip(scales, news[shape]) if len(scales) == len(news[shape]) else ():
            error = (len(first.draw.values) - _FEWEST / 2) ** -0.5
            if abs(math.log(first.size / second.size)) > _CERTAIN * error:
                return _described(first, second)
    return None


def _described(old: Scale, new: Scale) -> Difference:
    summary = (
        f"from the same weights the runs agree, but initial weights of the shape {list(new.draw.shape)} have a scale "
        f"of {old.size:.3g} in the reference ({old.draw.about}), and of {new.size:.3g} here ({new.draw.about})"
    )
    event = Event("initializer", new.draw.file, new.draw.line, False, f"{old.draw.about} {new.draw.about}", [])
    return Difference(event, 0, summary=summary)


def _by_shape(draws: Sequence[Draw]) -> Dict[Any, List[Scale]]:
    found: Dict[Any, List[Scale]] = defaultdict(list)
    for draw in draws:
        size = math.sqrt(sum(value * value for value in draw.values) / max(len(draw.values), 1))
        if len(draw.values) >= _FEWEST and 1e-100 < size < 1e100:
            found[draw.shape].append(Scale(size, draw))
    for scales in found.values():
        scales.sort(key=lambda scale: scale.size)
    return found
