"""The runs that one comparison takes, and its outcome as data that JSON can hold."""

import math
import sys
from typing import Any, Dict, List, Optional

from compat_shims._tools.compare import gaps, judging, recordings, runs, suspects
from compat_shims._tools.compare.differences import Difference
from compat_shims._tools.compare.gaps import Tolerance
from compat_shims._tools.compare.judging import Judgement
from compat_shims._tools.compare.pairing import Pair
from compat_shims._tools.compare.recordings import Recording, Trouble
from compat_shims._tools.compare.runs import Job

_NAMES_SHOWN = 4


def reference_run(job: Job, python: str) -> Recording:
    recording = runs.record(job, python, "the reference run")
    if recording.ending == recordings.FAILED:
        raise Trouble(recording.failure)
    require_results(recording)
    return recording


def require_results(recording: Recording) -> None:
    if not any(each.role not in ("input", "layer", "start") for event in recording.events for each in event.quantities):
        raise Trouble(
            "the reference run recorded nothing: in its main thread, it neither trained nor ran a model or a session"
        )


def against(reference: Recording, job: Job, tolerance: Tolerance) -> Dict[str, Any]:
    run = runs.record(job, sys.executable, "the run here", reference)
    judgement = Judgement(reference, run, tolerance)
    first = judgement.difference
    if first and _may_be_chance(first):
        # After a gross difference nothing more is judged, whatever its cause.
        steps = first.step + 1 if first.is_gross_result() else job.steps
        shaken = runs.record(job, sys.executable, "a second run here", reference, shaken_for=steps)
        judgement = Judgement(reference, run, tolerance, shaken)
    return _outcome(judgement)


def _may_be_chance(first: Difference) -> bool:
    """A result that is far off before any update, from the same data and weights, needs no second run."""
    if not (first.pair and first.gap and math.isfinite(first.gap.largest)):
        return False
    is_before_updates = first.step == int(first.event.is_step) and first.pair[0].role != "start"
    has_same_data = first.event.having("input") and not first.input
    return not (first.is_gross_result() and is_before_updates and has_same_data)


def _outcome(judgement: Judgement) -> Dict[str, Any]:
    difference, largest = judgement.difference, judgement.largest
    return {
        "verdict": judgement.verdict,
        "reason": judgement.reason or None,
        "reference": judgement.old.versions,
        "here": judgement.new.versions,
        "steps": judgement.steps,
        "stopped": recordings.STOPPED in (judgement.old.ending, judgement.new.ending),
        "calls": dict(judgement.calls),
        "quantities": judgement.values,
        "difference": difference and _described(difference),
        "suspects": suspects.of(difference, judgement.old, judgement.new) if difference else [],
        "shims": sorted({each["id"] for each in judgement.new.log if each["event"] == "patched"}),
        "largest": largest and _described(largest),
        "notes": _notes(judgement),
    }


def _described(difference: Difference) -> Dict[str, Any]:
    event, pair = difference.event, difference.pair
    is_of_a_weight = pair is not None and pair[1].layer and not difference.layer
    layer = pair if is_of_a_weight else difference.layer
    return {
        "file": event.file,
        "line": event.line,
        "call": event.kind,
        "step": difference.step,
        "is_step": event.is_step,
        "summary": difference.summary or None,
        "quantity": pair and _values(pair, difference.gap),
        "layer": layer and {"name": layer[1].layer, "in_reference": layer[0].layer, "class": layer[1].about or None},
        "layer_output": difference.layer and _values(difference.layer),
        "input": difference.input and _values(difference.input),
    }


def _values(pair: Pair, gap: Optional[gaps.Gap] = None) -> Dict[str, Any]:
    old, new = pair
    gap = gap or gaps.between(old, new, Tolerance(0, 0))
    found = {"role": new.role, "name": new.name, "shapes": [list(old.shape), list(new.shape)]}
    if gap.worst is None:
        return {**found, "element": None, "reference": None, "here": None, "gap": None}
    values = {"reference": old.values[gap.worst], "here": new.values[gap.worst], "gap": gap.largest}
    # JSON has no infinity and no NaN.
    values = {key: value if math.isfinite(value) else str(value) for key, value in values.items()}  # type: ignore[misc]
    return {**found, "element": _element(new, gap.worst), **values}


def _element(quantity: recordings.Quantity, index: int) -> Optional[List[int]]:
    """None for a value that is the sum of a block."""
    size, samples = recordings.size_of(quantity.shape), len(quantity.values) // 2
    if size > len(quantity.values):
        if index >= samples:
            return None
        index = index * (size - 1) // (samples - 1)
    element: List[int] = []
    for length in reversed(quantity.shape):
        index, position = divmod(index, length)
        element.insert(0, position)
    return element


def _notes(judgement: Judgement) -> List[str]:
    old, new = judgement.old, judgement.new
    notes = ["This run started from the reference's initial weights."] if old.draws and new.draws else []
    notes += dict.fromkeys(old.notes + new.notes)
    for names, text in [
        (judgement.put_down_to_rounding, "Out of tolerance, but no further than rounding moves them here"),
        (judgement.not_paired, "In one run only, and so not compared"),
        (judgement.has_no_numbers, "Not finite in both runs"),
    ]:
        more = f" and {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
        notes += [f"{text}: {', '.join(list(names)[:_NAMES_SHOWN])}{more}."] if names else []
    if new.failure and judgement.verdict == judging.DIFFER:
        notes.append("Later, " + new.failure)
    return notes
