"""Rebuilding an object from a class that the caller lists in `module_objects`."""

from typing import Any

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
