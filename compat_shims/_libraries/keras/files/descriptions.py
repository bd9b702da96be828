"""Keras 3 describes models in a new way, and dropped YAML."""

from compat_shims.shim import Adapt, Fallback

_HERE = ".keras_files.descriptions:"
_FIX = "build the model once, and write model.to_json() again"

SHIMS = [
    *(
        Adapt(
            name,
            _HERE + use,
            changed="3.0",
            reason="Keras 3 does not read the model descriptions of Keras 1 and 2.",
            fix=_FIX,
            symptom="Could not locate class 'Sequential'",
        )
        for name, use in [
            ("keras.models.model_from_json", "model_from_json"),
            ("keras.Model.from_config", "from_config"),
            ("keras.Sequential.from_config", "from_config"),
        ]
    ),
    Fallback("keras.models.model_from_config", _HERE + "model_from_config", removed="3.0", fix=_FIX),
    Fallback("keras.models.model_from_yaml", _HERE + "model_from_yaml", removed="2.6", fix=_FIX),
    Fallback("keras.Model.to_yaml", _HERE + "to_yaml", removed="2.6", fix="write model.to_json()"),
]
