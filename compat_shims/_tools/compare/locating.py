"""Where a difference comes from: what the call was given, or the first layer whose output differs."""

from typing import Optional

from compat_shims._tools.compare import gaps, pairing
from compat_shims._tools.compare.differences import Difference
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


def for_inference(old: Event, new: Event, tolerance: Tolerance) -> Optional[Difference]:
    """A run may be stopped before it predicts anything, so the last layer's output on a few rows stands in for that."""
    olds, news = old.having("layer"), new.having("layer")
    if not (old.is_step and olds and len(olds) == len(news)) or other_input(old, new, tolerance):
        return None
    # Of several outputs, either may come last.
    is_far = all(Difference.of(new, (olds[-1], each)).is_gross_result() for each in news)
    if not is_far or gaps.between(olds[-1], news[-1], tolerance).agrees:
        return None
    summary = "the model trains alike, but gives another output for inference"
    return Difference(new, 0, summary=summary, layer=first_layer(old, new, tolerance))
