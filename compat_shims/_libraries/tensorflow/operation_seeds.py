"""The seed that a random operation gets when only its graph has one."""

from typing import Any

from compat_shims.shim import Patch
from compat_shims.toolkit import Call, Change, argument, set_argument


def seed_by_position(change: Change) -> None:
    from tensorflow.python.framework import random_seed

    if hasattr(random_seed, "_graph_to_seed_dict"):
        change.wrap("tf.python.framework.random_seed.get_seed", _get_seed)


def _get_seed(call: Call) -> Any:
    from tensorflow.python.framework import ops

    if argument(call, 0, "op_seed") is None and not ops.executing_eagerly_outside_functions():
        graph = ops.get_default_graph()
        if graph.seed is not None:
            call.note()
            set_argument(call, 0, "op_seed", graph.version)
    return call.proceed()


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
        "numbers are 1.15's up to the first function that now adds a different count of operations.",
        fix="give each random operation its own seed=",
    )
]
