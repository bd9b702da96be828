"""Which call of one run is which of the other. Those of each kind go by their order."""

from collections import defaultdict
from typing import Dict, List, NamedTuple, Tuple

from compat_shims._tools.compare import gaps, recordings
from compat_shims._tools.compare.gaps import Tolerance
from compat_shims._tools.compare.recordings import Event, Recording

_FURTHEST_AHEAD = 3


class Calls(NamedTuple):
    """`missing` are the calls that only the reference made, and `extra` those that only the other run made."""

    pairs: List[Tuple[Event, Event]]
    missing: List[Event]
    extra: List[Event]


def by_kind(recording: Recording) -> Dict[str, List[Event]]:
    events: Dict[str, List[Event]] = defaultdict(list)
    for event in recording.events:
        events[event.kind].append(event)
    return events


def align(old: Recording, new: Recording, tolerance: Tolerance) -> Calls:
    partners: Dict[int, Event] = {}
    news = by_kind(new)
    for kind, olds in by_kind(old).items():
        is_port = old.digest != new.digest
        pairs = _of_a_port(olds, news[kind], tolerance) if is_port else list(zip(olds, news[kind]))
        partners.update((id(first), second) for first, second in pairs)
    taken = set(map(id, partners.values()))
    missing = _alone(old.events, [id(each) in partners for each in old.events], new)
    extra = _alone(new.events, [id(each) in taken for each in new.events], old)
    return Calls([(each, partners[id(each)]) for each in old.events if id(each) in partners], missing, extra)


def _alone(events: List[Event], are_paired: List[bool], other: Recording) -> List[Event]:
    """What a run did after the other had been stopped says nothing."""
    end = len(events)
    if other.ending == recordings.STOPPED:
        end = max((index for index, is_paired in enumerate(are_paired) if is_paired), default=0)
    return [event for event, is_paired in zip(events[:end], are_paired) if not is_paired]


def _of_a_port(olds: List[Event], news: List[Event], tolerance: Tolerance) -> List[Tuple[Event, Event]]:
    """It may call a model once more or less, as to build it. The data that each call was given shows that."""
    pairs = []
    old = new = 0
    skips = [skip for ahead in range(1, _FURTHEST_AHEAD + 1) for skip in ((0, ahead), (ahead, 0))]
    while old < len(olds) and new < len(news):
        for old_skip, new_skip in [(0, 0), *skips] if not olds[old].is_step else ():
            is_in_range = old + old_skip < len(olds) and new + new_skip < len(news)
            if is_in_range and _got_the_same(olds[old + old_skip], news[new + new_skip], tolerance):
                old, new = old + old_skip, new + new_skip
                break
        pairs.append((olds[old], news[new]))
        old, new = old + 1, new + 1
    return pairs


def _got_the_same(old: Event, new: Event, tolerance: Tolerance) -> bool:
    olds, news = old.having("input"), new.having("input")
    return len(olds) == len(news) and all(gaps.between(*pair, tolerance).agrees for pair in zip(olds, news))
