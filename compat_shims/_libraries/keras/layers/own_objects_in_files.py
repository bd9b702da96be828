"""A model that was built with the shims may name our layers and functions in its saved form."""

from typing import Any

from compat_shims.shim import Adapt

_OWN_OBJECTS = "compat_shims._libraries.keras.shared.own_objects:"
_RETRIEVE = "keras.src.saving.serialization_lib._retrieve_class_or_fn"
_CHANGE: Any = {
    "changed": "3.0",
    "reason": "A model that was built with the shims names them in its saved form.",
    "fix": "rebuild the model without them",
}

SHIMS = [
    Adapt(_RETRIEVE + ".own_objects", _OWN_OBJECTS + "retrieve", wraps=_RETRIEVE, **_CHANGE),
    Adapt("keras.src.models.functional.functional_from_config", _OWN_OBJECTS + "functional_from_config", **_CHANGE),
]
