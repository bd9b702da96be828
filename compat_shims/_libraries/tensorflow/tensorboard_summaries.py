"""The functions that `tensorboard.summary` has in both versions. TensorBoard 1's went with TensorFlow 1's graphs."""

import sys
from functools import partial
from typing import Any

from compat_shims.shim import Patch
from compat_shims.toolkit import Call, Change, is_under, require

_MODULE = "tensorboard.summary"
_IN_BOTH = ("audio", "histogram", "image", "scalar", "text")


def give_to_old_code(change: Change) -> None:
    code = change.code
    if code is None or code.facts is None or not any(is_under(use.name, (_MODULE,)) for use in code.facts.uses):
        return
    summary, importer = require(_MODULE), sys.modules.get(code.module)
    for name in _IN_BOTH:
        before = getattr(summary, name)
        change.wrap(f"{_MODULE}.{name}", partial(_by_era, getattr(summary.v1, name)))
        # Sorted imports take these names before TensorFlow has loaded, and so before the file has been dated.
        for bound in [key for key, value in getattr(importer, "__dict__", {}).items() if value is before]:
            change.set(importer, bound, getattr(summary, name))


def _by_era(version_1: Any, call: Call) -> Any:
    if call.era().precedes("2.0"):
        call.note()
        call.function = version_1
    return call.proceed()


SHIMS = [
    Patch(
        "tf.tensorboard_summaries",
        give_to_old_code,
        written_before="2.0",
        mentioning="tensorboard",
        per_file=True,
        versions=">=2.0",
        reason="The functions in tensorboard.summary made a summary for a session to fetch. Now they write to "
        "TensorFlow 2's default writer, and do nothing without one.",
        fix="use tensorboard.summary.v1",
    )
]
