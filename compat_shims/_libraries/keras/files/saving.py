"""Keras 3 saves only under `.keras`, `.h5` and `.weights.h5`."""

from compat_shims.shim import Adapt

_SAVE = {
    "changed": "3.0",
    "reason": "Keras 2 saved a model under any name, as HDF5 or as a SavedModel folder.",
    "fix": "save under a name that ends in .keras, and use model.export() for a SavedModel",
    "keywords": ("save_format", "signatures", "options", "save_traces"),
    "symptom": "Invalid filepath extension for saving",
}

SHIMS = [
    Adapt(
        "keras.Model.save_weights",
        ".keras_files.saving:save_weights",
        changed="3.0",
        reason="Keras 2 saved weights under any name, as HDF5 or as a TensorFlow checkpoint.",
        fix="save under a name that ends in .weights.h5",
        keywords=("save_format", "options"),
        symptom="The filename must end in `.weights.h5`",
    ),
    *(
        Adapt(name, ".keras_files.saving:save", **_SAVE)  # type: ignore[arg-type]
        for name in ("keras.Model.save", "keras.models.save_model", "keras.saving.save_model")
    ),
]
