"""tf-keras is Keras 2.15, and code for an earlier Keras 2 may compute other numbers on it."""

import re
from typing import TYPE_CHECKING, Iterator

from compat_shims.shim import Hazard
from compat_shims.toolkit import UNKNOWN

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_CHANGES = (
    "Keras 2 itself changed how it averages over sample weights and masks, BatchNormalization's statistics, bilinear "
    "upsampling, activity penalties and more."
)
_COMPARE = "delete this era comment once `compat-shims compare` finds the numbers of the original program"


def _find(subject: "Subject") -> Iterator["Finding"]:
    stated = re.search(r"#\s*compat-shims:.*\b(keras[^ ]*<[12]\.[\d.]+)", subject.code.text)
    if stated:
        line = subject.code.text.count("\n", 0, stated.start()) + 1
        message = f"The code is for {stated.group(1)}, and tf-keras is Keras 2.15. {_CHANGES}"
        yield subject.finding(line, UNKNOWN, "tf_keras", message, fix=_COMPARE)


SHIMS = [Hazard("tf_keras", _find, ">=2.14")]
