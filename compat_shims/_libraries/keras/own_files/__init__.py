"""What a model that was built with the shims leaves in its saved form, and how that is read back."""

from typing import Any

from compat_shims.shim import Adapt

_LIBRARY = "keras.src.saving.serialization_lib."
_OWN_OBJECTS: Any = {
    "changed": "3.0",
    "reason": "A model that was built with the shims names their layers and functions in its saved form.",
    "fix": "rebuild the model without them",
}
_AGES: Any = {
    "changed": "3.0",
    "reason": "A saved layer keeps the meaning that it had in the Keras that its code was written for.",
    "fix": "port the code that builds the model, and save it again",
}

SHIMS = [
    Adapt(
        _LIBRARY + "_retrieve_class_or_fn",
        f"{__name__}.own_objects:retrieve",
        versions=">=2.13",
        symptom="Could not locate class 'TFOpLambda'",
        **_OWN_OBJECTS,
    ),
    Adapt("keras.src.models.functional.functional_from_config", f"{__name__}.own_objects:reattach", **_OWN_OBJECTS),
    Adapt(
        "keras.saving.serialize_keras_object",
        f"{__name__}.saved_ages:write",
        # It is given each object with its finished description, by whichever name the serializer was called.
        wraps=_LIBRARY + "get_build_and_compile_config",
        **_AGES,
    ),
    Adapt("keras.models.clone_model", f"{__name__}.saved_ages:clone", **_AGES),
    *(
        Adapt(
            "keras.saving.deserialize_keras_object",
            f"{__name__}.saved_ages:read",
            wraps=module + "deserialize_keras_object",
            symptom="Could not locate class 'compat_shims>",
            **_AGES,
        )
        for module in (_LIBRARY, "keras.src.saving.saving_lib.", "keras.saving.")
    ),
]
