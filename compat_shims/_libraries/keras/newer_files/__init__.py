"""Keras 2 cannot read the models and weights that Keras 3 wrote."""

from typing import Any, Dict

from compat_shims.shim import Adapt, Patch

_OPENING = f"{__name__}.opening:"
_NEWER: Dict[str, Any] = {
    "versions": ">=2.6,<3",
    "reason": "Keras 3 describes layers, and lays out their weights, in ways that Keras 2 does not know.",
    "fix": "load the file once, and save it again with this Keras",
    "dates_code": False,
}

SHIMS = [
    *(
        Adapt(name + ".keras_3", _OPENING + use, wraps=name, symptom=symptom, **_NEWER)
        for name, use, symptom in [
            ("keras.models.load_model", "load_model", "Could not deserialize class 'Functional'"),
            ("keras.saving.load_model", "load_model", "Unrecognized keyword arguments: ['batch_shape']"),
            ("keras.models.model_from_json", "model_from_json", ""),
            ("keras.Model.load_weights", "load_weights", ""),
        ]
    ),
    Patch(
        "keras.checkpoint_keys.keras_3",
        f"{__name__}.checkpoint_hooks:watch",
        versions=">=2.11,<3",
        reason="Keras 3 gives its weights other keys, so tf.train.Checkpoint would find few of them here.",
        fix="restore the checkpoint once, build the model and its optimizer, and save it again",
    ),
]
