"""`add_weight` took the name first, and now takes the shape first."""

from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import (
    is_spelled_out,
    literal,
)

# A metric's third argument was another, so only a layer's call may go past the shape.
_ORDER = ("name", "shape", "dtype", "initializer", "regularizer", "trainable", "constraint")


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    owners = ("keras.layers.Layer", "keras.Metric") if subject.runs("keras", ">=3") else ()
    for call, _ in (each for owner in owners for each in subject.method_calls(owner, "add_weight")):
        if call.args and isinstance(literal(call.args[0]), str) and is_spelled_out(call):
            with draft.attempt():
                yield draft.named(call, 0, _ORDER[:2] if "update_state" in subject.facts.defined else _ORDER)
