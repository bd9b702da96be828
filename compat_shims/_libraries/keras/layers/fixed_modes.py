"""`layer(x, training=True)` in a functional model held for good. Before 3.16, Keras 3 lets the model overrule it."""

import sys
from typing import Any

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared import age, internals
from compat_shims.shim import Step
from compat_shims.toolkit import Call, Change


class _Wrapping:
    is_done = False


def restore(change: Change, layer: Any, made: age.CodeAge) -> None:
    wrapping = toolkit.kept(_Wrapping)
    if made.is_old and not wrapping.is_done:
        change.wrap("keras.layers.Layer.symbolic_call", _record_only_what_was_passed)
        change.wrap("keras.src.models.functional.operation_fn", _obey_the_record)
        wrapping.is_done = True


def _record_only_what_was_passed(call: Call) -> Any:
    """These releases add the default to the keywords that they keep, where it looks like a choice."""
    if "training" in call.kwargs and age.of(call.instance) is not None:
        frame: Any = sys._getframe()
        while frame and "call_spec" not in frame.f_code.co_varnames:
            frame = frame.f_back
        if frame and not _was_chosen(call.instance, frame):
            del call.kwargs["training"]
            frame.f_locals["kwargs"].pop("training", None)
    return call.proceed()


def _was_chosen(layer: Any, frame: Any) -> bool:
    passed = frame.f_locals["call_spec"].user_arguments_dict
    parameter = internals.call_signature(layer).parameters.get("training")
    if parameter is None or parameter.default is parameter.empty:
        return True
    if "training" not in passed:
        return False
    # A file from these releases has the default in it too.
    while frame and frame.f_code.co_name != "process_node":
        frame = frame.f_back
    return frame is None or passed["training"] is not parameter.default


def _obey_the_record(call: Call) -> Any:
    layer, overruled = call.args[0], call.proceed()
    if age.of(layer) is None:
        return overruled

    def run(*args: Any, **kwargs: Any) -> Any:
        if kwargs.get("training") is None:
            return overruled(*args, **kwargs)
        call.note(because=layer._old_age.because())
        return layer(*args, **kwargs)

    return run


SHIMS = [
    Step(
        "keras.layers.Layer.calls.fixed_mode",
        restore,
        of=OLD_LAYER,
        versions=">=3,<3.16",
        reason="A training= that was passed while a model was connected held in fit() and predict() too.",
        fix="upgrade to Keras 3.16",
    )
]
