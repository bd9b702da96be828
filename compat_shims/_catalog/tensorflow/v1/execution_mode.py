"""TensorFlow 2 runs eagerly, and TensorFlow 1 built a graph for a session to run."""

from compat_shims._entries import Patch

SHIMS = [
    Patch(
        "tf.graph_mode",
        ".tf1.execution_mode:consider",
        per_file=True,
        versions=">=2.0",
        reason="TensorFlow 2 executes eagerly, with resource variables and new control flow.",
        fix="import tensorflow.compat.v1 as tf, and call tf.disable_v2_behavior() before anything else",
    ),
]
