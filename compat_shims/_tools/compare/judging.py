"""Going through two recordings to the first place where they part."""

from collections import Counter
from typing import Dict, Iterator, List, Optional

from compat_shims._tools.compare import aligning, gaps, initial_scales, locating, pairing, recordings, rounding
from compat_shims._tools.compare.differences import CHANGES, Difference
from compat_shims._tools.compare.gaps import Gap, Tolerance
from compat_shims._tools.compare.pairing import Pair
from compat_shims._tools.compare.recordings import Event, Quantity, Recording

AGREE, DIFFER, UNDECIDED = "agree", "differ", "undecided"
# In the order in which a call computes them. Inputs and the outputs of layers are for locating a difference.
_JUDGED = ("start", "result", "log", *CHANGES)
_WITHIN_ROUNDING = 5


class Judgement:
    """`shaken` is a second run here, by which rounding is told from a difference."""

    def __init__(self, old: Recording, new: Recording, tolerance: Tolerance, shaken: Optional[Recording] = None):
        self.old, self.new, self.tolerance = old, new, tolerance
        self.verdict, self.reason = AGREE, ""
        self.difference: Optional[Difference] = None
        self.largest: Optional[Difference] = None
        self.calls: "Counter[str]" = Counter()
        self.steps = self.values = 0
        # These are sets that keep their order.
        self.not_paired: Dict[str, None] = {}
        self.put_down_to_rounding: Dict[str, None] = {}
        self.has_no_numbers: Dict[str, None] = {}
        self._movements = rounding.movements(new, shaken) if shaken else {}
        self._starts: Dict[Optional[int], Quantity] = {}
        self._has_outcome = False
        self._judge(aligning.align(old, new, tolerance))

    def _judge(self, calls: aligning.Calls) -> None:
        for old, new in calls.pairs:
            self.steps += old.is_step
            self.calls[old.kind] += 1
            self._compare(old, new)
            if self.verdict != AGREE:
                return
        if self.new.ending == recordings.FAILED:
            self._leave_open(self.new.failure)
        elif not self._has_outcome:
            self._leave_open("The runs have no results in common, so nothing could be compared.")
        else:
            self._weigh_what_remains(calls)

    def _compare(self, old: Event, new: Event) -> None:
        self._starts.update((each.id, each) for each in old.having("start"))
        counts = len(old.having("result")), len(new.having("result"))
        if counts[0] != counts[1] and old.is_step != new.is_step:
            self._leave_open(f"The runs fall out of step: {old.file}:{old.line} is met by {new.file}:{new.line} here.")
            return
        if counts[0] != counts[1]:
            summary = "the call gives {} results in the reference, and {} here".format(*counts)
            self._part(Difference(new, self.steps, summary=summary), old)
            return
        measured = [Difference(new, self.steps, pair, self._gap(*pair)) for pair in self._pairs(old, new)]
        moved = []
        for each in measured:
            assert each.pair and each.gap
            if each.gap.agrees:
                self._count(each, each.pair[0], each.gap)
            elif self._moves_as_far(each.pair[1], each.gap):
                self.put_down_to_rounding[each.pair[1].name] = None
                moved.append(each)
            else:
                self._part(each, old)
                return
        far = sum(each.is_gross_change() for each in moved)
        if far > sum(each.is_of_a_change() for each in measured) / 2 or any(each.is_gross_result() for each in moved):
            self._blame_chance(new)

    def _pairs(self, old: Event, new: Event) -> Iterator[Pair]:
        for role in _JUDGED:
            olds, news = old.having(role), new.having(role)
            # Results go by their position, unless they came in a mapping.
            if role == "result" and not any("['" in each.name for each in olds + news):
                yield from zip(olds, news)
                continue
            pair_up = pairing.by_name if role in ("result", "log") else pairing.by_shape
            pairs = pair_up(olds, news, lambda first, second: self._gap(first, second).agrees)
            if role == "result":
                yield from zip(pairs.alone[: len(pairs.alone) // 2], pairs.alone[len(pairs.alone) // 2 :])
            # One run may have seen a weight before a step, and the other only after it.
            self.not_paired.update((each.name, None) for each in pairs.alone if role != "start" or (olds and news))
            yield from pairs.found

    def _gap(self, old: Quantity, new: Quantity) -> Gap:
        return gaps.between(old, new, self.tolerance, self._starts.get(old.id) if old.role == "weight" else None)

    def _moves_as_far(self, quantity: Quantity, gap: Gap) -> bool:
        return gap.largest < _WITHIN_ROUNDING * self._movements.get(id(quantity), 0)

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
        given = locating.other_input(old, new, self.tolerance)
        if given and self._moves_as_far(given[1], self._gap(*given)) and Difference.of(new, given).is_gross_result():
            self._blame_chance(new)
            return
        self.verdict = DIFFER
        self.difference = difference._replace(layer=locating.first_layer(old, new, self.tolerance), input=given)

    def _blame_chance(self, event: Event) -> None:
        self._leave_open(
            f"At {event.file}:{event.line} the runs part, but so do two runs here. Either the program draws on "
            "chance that `compare` cannot align, such as the clock, or its training blows rounding up."
            + (f" Try --steps {self.steps - 1}." if self.steps > 1 else "")
        )

    def _leave_open(self, reason: str) -> None:
        self.verdict, self.reason = UNDECIDED, reason

    def _weigh_what_remains(self, calls: aligning.Calls) -> None:
        """All the values that were compared agree."""
        alone = [self._alone(event, "the reference") for event in calls.missing]
        alone += [self._alone(event, "this run") for event in calls.extra]
        is_same_program = self.old.digest == self.new.digest
        found: List[Optional[Difference]] = [
            *(each for each in alone if each.event.kind in self.calls and (each.event.is_step or is_same_program)),
            *(locating.for_inference(old, new, self.tolerance) for old, new in calls.pairs),
            initial_scales.first_unlike(self.old.draws, self.new.draws),
        ]
        self.difference = next(filter(None, found), None)
        if self.difference:
            self.verdict = DIFFER
        elif calls.missing or any(event.is_step for event in calls.extra):
            place = f"{alone[0].event.file}:{alone[0].event.line}"
            self._leave_open(f"What could be compared agrees, but at {place} {alone[0].summary}.")
        else:
            self.not_paired.update((f"{each.kind} at {each.file}:{each.line}", None) for each in calls.extra)

    def _alone(self, event: Event, run: str) -> Difference:
        return Difference(event, self.steps + event.is_step, summary=f"only {run} makes this call ({event.kind})")
