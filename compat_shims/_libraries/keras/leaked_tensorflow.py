"""From Keras 2.5 to 2.12, `from keras.layers import *` also binds `tf`, to a module with no names of TensorFlow 1."""

import sys

from compat_shims.shim import Patch
from compat_shims.toolkit import Change, require


def bind_the_real_one(change: Change) -> None:
    facts = change.code.facts if change.code else None
    for name in facts.scope.star_imports if facts else ():
        module = sys.modules.get(name)
        if name.startswith("keras.") and getattr(module, "tf", None) is require("tensorflow.compat.v2"):
            change.note()
            change.set(module, "tf", require("tensorflow"))


SHIMS = [
    Patch(
        "keras.star_imports.tf",
        bind_the_real_one,
        mentioning="import *",
        per_file=True,
        written_before="2.4",
        versions=">=2.5,<2.13",
        reason="A star import from Keras now replaces the program's own `tf` with tensorflow.compat.v2.",
        fix="import tensorflow after the star imports",
    )
]
