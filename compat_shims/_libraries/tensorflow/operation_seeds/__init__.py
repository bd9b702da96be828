"""The seed that a random operation gets when only its graph has one."""

from typing import TYPE_CHECKING, Iterator

from compat_shims.shim import Hazard, Patch
from compat_shims.toolkit import SILENT, Change

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_ID = "tf.set_random_seed.operations"


def seed_by_position(change: Change) -> None:
    from tensorflow.python.framework import random_seed
    from tensorflow.python.ops import nn_ops

    if hasattr(random_seed, "_graph_to_seed_dict"):
        change.wrap("tf.python.framework.random_seed.get_seed", f"{__name__}.positions:get_seed")
        if hasattr(nn_ops, "_dropout"):
            change.wrap("tf.python.ops.nn_ops._dropout", f"{__name__}.positions:dropout")


def _find(subject: "Subject") -> Iterator["Finding"]:
    seeding = (use for use in subject.uses if use.call and use.name.endswith((".set_random_seed", ".set_seed")))
    for use in seeding if subject.predates("tensorflow", "2.0") else ():
        if "keras" not in use.name:
            message = "This seed gives other numbers than in TensorFlow 1, from the same distributions."
            yield subject.finding(use.node, SILENT, "set_random_seed", message, subject.entry(_ID))


SHIMS = [
    Hazard("tensorflow", _find, ">=2.0"),
    Patch(
        _ID,
        seed_by_position,
        written_before="2.0",
        mentioning="seed",
        per_file=True,
        versions=">=2.0",
        fidelity="approximate",
        reason="TensorFlow 1 seeded each random operation by its position in the graph. That is restored, so the "
        "numbers are 1.15's up to the first function whose count of operations then is not known.",
        fix="give each random operation its own seed=",
    ),
]
