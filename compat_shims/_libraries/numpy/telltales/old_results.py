"""In code for NumPy 1, the places that may now compute something else without a word."""

import re
from typing import Iterator

from compat_shims.checking import Finding, Subject
from compat_shims.toolkit import UNKNOWN

_NARROW = re.compile(r"\bu?int(8|16)\b|\bimread\(")
_SETTLE = "delete any era comment once the program gives the same numbers with compat_shims and without"


def find(subject: Subject) -> Iterator[Finding]:
    """Code that is old in another library has been told as much already."""
    if not _is_for_numpy_1(subject) or any(each.is_dated and subject.era(each).is_old() for each in subject.libraries):
        return
    lines = enumerate(subject.code.text.split("\n"), 1)
    first = next((number for number, line in lines if _NARROW.search(line.partition("#")[0])), None)
    if first is not None:
        message = "The code is for NumPy 1, where arithmetic on narrow integers widened them. Now it may wrap around."
        fix = f"convert such values with int() or astype(), and {_SETTLE}"
        yield subject.finding(first, UNKNOWN, "np.promotion", message, subject.entry("np.promotion.scalars"), fix)
    for call in subject.calls_of("numpy.linalg.eig", "numpy.linalg.eigvals") if subject.runs("numpy", ">=2.5") else ():
        shim = subject.entry("np.linalg.eig.real")
        yield subject.finding(call, UNKNOWN, shim.id, shim.reason, shim, f"{shim.fix}, and {_SETTLE}")


def _is_for_numpy_1(subject: Subject) -> bool:
    steps = (step for traced in subject.traced if traced.use.name.startswith("numpy.") for step in traced.steps)
    has_lost_name = any(step.shim and step.shim.removed and step.shim.dates_code for step in steps)
    return has_lost_name or subject.era("numpy").precedes("2.0")
