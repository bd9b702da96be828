"""Keras 2 cannot read the models and weights that Keras 3 wrote, nor an early Keras 3 those of a later one."""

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
    Adapt(
        "keras.saving.deserialize_keras_object.later_options",
        f"{__name__}.earlier_keras_3:drop_later_defaults",
        wraps="keras.src.saving.serialization_lib._retrieve_class_or_fn",
        versions=">=3,<3.16",
        reason="A later Keras 3 wrote the file, with options that this one does not know.",
        fix="upgrade Keras, or load the file once and save it again",
        symptom="could not be deserialized properly",
        dates_code=False,
    ),
    Patch(
        "keras.checkpoint_keys.keras_3",
        f"{__name__}.checkpoint_hooks:watch",
        versions=">=2.11,<3",
        reason="Keras 3 gives its weights other keys, so tf.train.Checkpoint would find few of them here.",
        fix="restore the checkpoint once, build the model and its optimizer, and save it again",
    ),
]
