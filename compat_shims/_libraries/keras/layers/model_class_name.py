"""A model made from inputs and outputs was of the class `Model`. Since Keras 2.4 it is a `Functional`."""

import os
import re

from compat_shims.shim import Patch
from compat_shims.toolkit import Change, warn

_COMPARES_THE_NAME = re.compile(r"""(?m)^[^#\n]*\.__name__\s*[=!]=\s*["']Model["']""")


def consider(change: Change) -> None:
    """Keras saves and loads a model by its class's name, so the name itself cannot be put back."""
    code = change.code
    if code is None or "Functional" in code.text:
        return
    for match in _COMPARES_THE_NAME.finditer(code.text):
        line = code.text.count("\n", 0, match.start()) + 1
        warn(
            change.shim.id,
            f"{os.path.basename(code.file)}:{line} looks for a model by the name of its class. {change.shim.reason} "
            f"Lasting fix: {change.shim.fix}",
        )


SHIMS = [
    Patch(
        "keras.Model.class_name",
        consider,
        per_file=True,
        written_before="2.4",
        mentioning="__name__",
        versions=">=2.4",
        fidelity="approximate",
        reason='A functional model\'s class is now named "Functional", so a comparison with "Model" misses it.',
        fix="write isinstance(layer, keras.Model)",
    )
]
