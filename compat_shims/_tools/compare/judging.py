"""Going through two recordings to the first place where they part."""

import math
from collections import Counter
from typing import Dict, Iterator, List, NamedTuple, Optional, Tuple

from compat_shims._tools.compare import gaps, initial_scales, locating, pairing, recordings, rounding
from compat_shims._tools.compare.gaps import Gap, Tolerance
from compat_shims._tools.compare.pairing import Pair
from compat_shims._tools.compare.recordings import Event, Quantity, Recording

AGREE, DIFFER, UNDECIDED = "agree", "differ", "undecided"
# In the order in which a call computes them. Inputs and the outputs of layers only help to locate a difference.
_JUDGED = ("start", "result", "log", "gradient", "weight")
_CHANGES = ("gradient", "weight")
_WITHIN_ROUNDING = 5
# Past these shares of a result, or of a weight's change, a run that rounding moves so far proves nothing.
_GROSS_RESULT, _GROSS_CHANGE = 0.01, 0.1


class Difference(NamedTuple):
    """`pair` and `gap` are None where it is not one of values. `step` counts the steps up to and with this event."""

    summary: str
    event: Event
    step: int
    pair: Optional[Pair] = None
    gap: Optional[Gap] = None
    layer: Optional[Pair] = None
    input: Optional[Pair] = None

    def is_of_a_change(self) -> bool:
        return self.pair is not None and self.pair[0].role in _CHANGES

    def share(self) -> float:
        return self.gap.largest / self.gap.scale if self.gap and self.gap.scale else math.inf

    def is_gross_result(self) -> bool:
        return not self.is_of_a_change() and self.share() > _GROSS_RESULT


class Judgement:
    def __init__(self, old: Recording, new: Recording, tolerance: Tolerance, shaken: Optional[Recording] = None):
        self.old, self.new, self.tolerance = old, new, tolerance
        self.verdict, self.reason = AGREE, ""
        self.difference: Optional[Difference] = None
        self.largest: Optional[Difference] = None
        self.calls: "Counter[str]" = Counter()
        self.steps = self.values = 0
        self.not_paired: Dict[str, None] = {}
        self.put_down_to_rounding: Dict[str, None] = {}
        self.has_no_numbers: Dict[str, None] = {}
        self._movements = rounding.movements(new, shaken) if shaken else {}
        self._starts: Dict[Optional[int], Quantity] = {}
        self._has_outcome = False
        self._judge()

    def _judge(self) -> None:
        waiting = {kind: iter(events) for kind, events in rounding.by_kind(self.new).items()}
        missing: List[Tuple[Event, int]] = []
        for old in self.old.events:
            new = next(waiting.get(old.kind, iter(())), None)
            if new is None:
                missing.append((old, self.steps + old.is_step))
                continue
            self.steps += old.is_step
            self.calls[old.kind] += 1
            self._compare(old, new)
            if self.verdict != AGREE:
                return
        extra = {id(event) for events in waiting.values() for event in events}
        self._weigh_unpaired(missing, [event for event in self.new.events if id(event) in extra])
        if self.verdict == AGREE:
            self._compare_initial_scales()

    def _compare(self, old: Event, new: Event) -> None:
        self._starts.update((each.id, each) for each in old.having("start"))
        counts = len(old.having("result")), len(new.having("result"))
        if counts[0] != counts[1]:
            summary = "the call gives {} results in the reference, and {} here".format(*counts)
            self._part(Difference(summary, new, self.steps), old)
            return
        measured = [(pair, self._gap(*pair)) for pair in self._pairs(old, new)]
        moved = []
        for pair, gap in measured:
            difference = Difference("", new, self.steps, pair, gap)
            if gap.agrees:
                self._count(difference, pair[0], gap)
            elif gap.largest < _WITHIN_ROUNDING * self._movements.get(id(pair[1]), 0):
                self.put_down_to_rounding[pair[1].name] = None
                moved.append(difference)
            else:
                self._part(difference, old)
                return
        far = sum(each.is_of_a_change() and each.share() > _GROSS_CHANGE for each in moved)
        changes = sum(pair[0].role in _CHANGES for pair, _ in measured)
        if far > changes / 2 or any(each.is_gross_result() for each in moved):
            self._leave_open(
                f"At {new.file}:{new.line} the runs part, but so do two runs here. Either the program draws on "
                "chance that `compare` cannot align, such as the clock, or its training blows rounding up."
                + (f" Try --steps {self.steps - 1}." if self.steps > 1 else "")
            )

    def _pairs(self, old: Event, new: Event) -> Iterator[Pair]:
        for role in _JUDGED:
            olds, news = old.having(role), new.having(role)
            if role == "result":
                yield from zip(olds, news)
                continue
            pair_up = pairing.by_name if role == "log" else pairing.by_shape
            pairs = pair_up(olds, news, lambda first, second: self._gap(first, second).agrees)
            # One run may have seen a weight before a step, and the other only after it.
            self.not_paired.update((each.name, None) for each in pairs.alone if role != "start" or (olds and news))
            yield from pairs.found

    def _gap(self, old: Quantity, new: Quantity) -> Gap:
        return gaps.between(old, new, self.tolerance, self._starts.get(old.id) if old.role == "weight" else None)

    def _count(self, difference: Difference, quantity: Quantity, gap: Gap) -> None:
        self.values += 1
        if recordings.has_numbers(quantity):
            self._has_outcome |= quantity.role != "start"
        elif quantity.values:
            self.has_no_numbers[quantity.name] = None
        if gap.largest > (self.largest.gap.largest if self.largest and self.largest.gap else 0):
            self.largest = difference

    def _part(self, difference: Difference, old: Event) -> None:
        new = difference.event
        self.verdict = DIFFER
        self.difference = difference._replace(
            layer=locating.first_layer(old, new, self.tolerance), input=locating.other_input(old, new, self.tolerance)
        )

    def _leave_open(self, reason: str) -> None:
        self.verdict, self.reason = UNDECIDED, reason

    def _weigh_unpaired(self, missing: List[Tuple[Event, int]], extra: List[Event]) -> None:
        if self.new.ending == recordings.FAILED:
            self._leave_open(self.new.failure)
            return
        # What one run did after the other had been stopped says nothing, unless the other never does it.
        missing = [each for each in missing if self.new.ending != recordings.STOPPED or each[0].kind not in self.calls]
        extra = [each for each in extra if self.old.ending != recordings.STOPPED or each.kind not in self.calls]
        alone = [Difference(f"only the reference calls {event.kind}", event, step) for event, step in missing]
        alone += [Difference(f"only this run calls {event.kind}", event, self.steps + event.is_step) for event in extra]
        if not self._has_outcome:
            self._leave_open("The runs have no results in common, so nothing could be compared.")
        elif alone:
            self._weigh_calls(alone)

    def _weigh_calls(self, alone: List[Difference]) -> None:
        steps = [each for each in alone if each.event.is_step and each.event.kind in self.calls]
        if steps or self.old.digest == self.new.digest:
            self.verdict, self.difference = DIFFER, (steps or alone)[0]
        else:
            first = alone[0]
            self._leave_open(
                f"What could be compared agrees, but at {first.event.file}:{first.event.line} {first.summary}. "
                "A port has to make the same calls."
            )

    def _compare_initial_scales(self) -> None:
        unlike = initial_scales.first_unlike(self.old.draws, self.new.draws)
        if unlike:
            old, new = unlike
            summary = (
                f"initial weights of shape {list(new.draw.shape)} have a scale of {old.size:.3g} in the reference "
                f"({old.draw.about}), and of {new.size:.3g} here ({new.draw.about}); all else agrees"
            )
            event = Event("initializer", new.draw.file, new.draw.line, False, f"{old.draw.about} {new.draw.about}", [])
            self.verdict, self.difference = DIFFER, Difference(summary, event, 0)
