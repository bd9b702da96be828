"""The seed that a random operation gets when only its graph has one."""

from compat_shims.shim import Patch
from compat_shims.toolkit import Change


def seed_by_position(change: Change) -> None:
    from tensorflow.python.framework import random_seed
    from tensorflow.python.ops import nn_ops

    if hasattr(random_seed, "_graph_to_seed_dict"):
        change.wrap("tf.python.framework.random_seed.get_seed", f"{__name__}.positions:get_seed")
        if hasattr(nn_ops, "_dropout"):
            change.wrap("tf.python.ops.nn_ops._dropout", f"{__name__}.positions:dropout")


SHIMS = [
    Patch(
        "tf.set_random_seed.operations",
        seed_by_position,
        written_before="2.0",
        mentioning="seed",
        per_file=True,
        versions=">=2.0",
        fidelity="approximate",
        reason="TensorFlow 1 seeded each random operation by its position in the graph. That is restored, so the "
        "numbers are 1.15's up to the first function whose count of operations then is not known.",
        fix="give each random operation its own seed=",
    )
]
