"""Describing objects from outside Keras, and making them again, as programs and libraries had Keras do."""

from types import SimpleNamespace
from typing import Any

from compat_shims.shim import Adapt, Order
from compat_shims.toolkit import Call

_RETRIEVE = "keras.src.saving.serialization_lib._retrieve_class_or_fn"


def deserialize(call: Call) -> Any:
    try:
        return call.proceed()
    except TypeError as error:
        if "Could not locate class" not in str(error) or not call.kwargs.get("module_objects") or call.args[1:]:
            raise
    call.note("Looking the class up among the caller's module_objects.")
    call.kwargs["custom_objects"] = {**call.kwargs["module_objects"], **(call.kwargs.get("custom_objects") or {})}
    return call.proceed()


def without_from_config(call: Call) -> Any:
    """Only for a class that the caller has named, since a file must not be able to call just any."""
    found = call.proceed()
    if not isinstance(found, type) or hasattr(found, "from_config"):
        return found
    if not any(found is each for each in (call.kwargs.get("custom_objects") or {}).values()):
        return found
    call.note()
    return SimpleNamespace(from_config=lambda config: found(**config))


def serialize_by_name(call: Call) -> Any:
    given: Any = next(iter((*call.args, *call.kwargs.values())), None)
    if hasattr(given, "get_config") or not hasattr(given, "__name__") or not call.era().precedes("2.13"):
        return call.proceed()
    call.note(because=call.era().because())
    return given.__name__


SHIMS = [
    Adapt(
        "keras.utils.deserialize_keras_object.without_from_config",
        without_from_config,
        wraps=_RETRIEVE,
        changed="2.13",
        reason="A custom class without from_config() was called with its config as keywords.",
        fix="give the class a from_config()",
        symptom="the class is missing a `from_config()` method",
    ),
    Order(_RETRIEVE, "keras.utils.deserialize_keras_object.without_from_config", _RETRIEVE),
    *(
        Adapt(
            f"keras.{module}.serialize",
            serialize_by_name,
            changed="2.13",
            reason="A function was described by its name, and is now described by a dictionary.",
            fix="write function.__name__",
            for_old_code=True,
        )
        for module in ("losses", "metrics")
    ),
    Adapt(
        "keras.utils.deserialize_keras_object",
        deserialize,
        changed="2.13",
        reason="module_objects= now finds only classes that are part of Keras.",
        fix="pass the classes as custom_objects=",
        symptom="Could not locate class",
    ),
]
