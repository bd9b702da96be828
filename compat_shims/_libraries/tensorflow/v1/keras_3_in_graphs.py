"""Keras 3's layers used as building blocks of a graph that a session runs."""

from typing import Any, Dict

from compat_shims.shim import Adapt

_OLD_CODE: Dict[str, Any] = {"changed": "2.0", "versions": ">=2.16", "library": "tensorflow", "for_old_code": True}

SHIMS = [
    Adapt(
        "keras.src.random.seed_generator.SeedGenerator.next",
        ".tf1.keras_3_layers:draw_seed",
        fidelity="approximate",
        reason="Keras 3 advances a layer's seed with an assignment that no session runs, so dropout would draw one "
        "mask for ever. Each run now draws a new seed; the masks are not those of TensorFlow 1.",
        fix="use tf.compat.v1.nn.dropout or tf.random",
        silent=True,
        **_OLD_CODE,
    ),
    Adapt(
        "keras.src.utils.naming.uniquify",
        ".tf1.keras_3_layers:name_within_graph",
        reason="Keras 3 numbers layers through the process, not within a graph, so a checkpoint fits no second graph.",
        fix="give every layer a name",
        symptom="not found in checkpoint",
        **_OLD_CODE,
    ),
]
