"""Libraries such as keras-tuner 1.0 have Keras rebuild their own classes from a config."""

from typing import Any

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call


def deserialize(call: Call) -> Any:
    try:
        return call.proceed()
    except TypeError as error:
        if "Could not locate class" not in str(error) or not call.kwargs.get("module_objects") or call.args[1:]:
            raise
    call.note("Looking the class up among the caller's module_objects.")
    call.kwargs["custom_objects"] = {**call.kwargs["module_objects"], **(call.kwargs.get("custom_objects") or {})}
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.utils.deserialize_keras_object",
        deserialize,
        changed="2.13",
        reason="module_objects= now finds only classes that are part of Keras.",
        fix="pass the classes as custom_objects=",
        symptom="Could not locate class",
    ),
]
