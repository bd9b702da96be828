"""What a model that was built with the shims leaves in its saved form, and how that is read back."""

from typing import Any

from compat_shims.shim import Adapt, Order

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
    Adapt(
        "keras.src.regularizers.deserialize",
        f"{__name__}.own_objects:regularizer",
        versions=">=3,<3.16",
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
    *(
        Adapt(
            "keras.layers.Lambda.own_functions",
            f"{__name__}.own_functions:{use}",
            wraps="keras.layers.Lambda." + method,
            changed="3.0",
            reason="A Lambda layer could be copied through its description. The function is this process's own.",
            fix="write a layer class, and register it with @keras.saving.register_keras_serializable()",
            for_old_code=True,
        )
        for method, use in [("get_config", "describe"), ("from_config", "restore")]
    ),
    Adapt("keras.models.clone_model", f"{__name__}.saved_ages:clone", **_AGES),
    Adapt(
        "keras.models.clone_model.uncompiled",
        f"{__name__}.saved_ages:clone_uncompiled",
        wraps="keras.models.clone_model",
        changed="3.0",
        reason="A clone was not compiled. Keras 3 compiles it, and fails on a loss or metric that is not registered.",
        fix="clone the model before compiling it",
        for_old_code=True,
    ),
    Order("keras.models.clone_model", "keras.models.clone_model", "keras.models.clone_model.uncompiled"),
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
