"""A model that was built with the shims may name our layers and functions in its saved form."""

from compat_shims.shim import Adapt

SHIMS = [
    Adapt(
        name,
        "compat_shims._libraries.keras.shared.own_objects:" + use,
        changed="3.0",
        reason="A model that was built with the shims names them in its saved form.",
        fix="rebuild the model without them",
    )
    for name, use in [
        ("keras.src.saving.serialization_lib._retrieve_class_or_fn", "retrieve"),
        ("keras.src.models.functional.functional_from_config", "functional_from_config"),
    ]
]
