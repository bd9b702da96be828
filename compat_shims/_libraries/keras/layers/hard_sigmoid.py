"""hard_sigmoid had the slope 0.2, and has 1/6 in Keras 3."""

import sys
from typing import TYPE_CHECKING, Any, Dict, Iterator, List

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.layer_findings import changed_layers, passes, surely_changed_layers
from compat_shims.shim import Adapt, Hazard, Meaning, Portable, Rewrite
from compat_shims.toolkit import Call, argument, keyword, text_in

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject

_ID = "keras.activations.hard_sigmoid"
_REGISTERED = "compat_shims._libraries.keras.shared.registered_activations:keras2_hard_sigmoid"
_CHANGE: Any = {
    "changed": "3.0",
    "reason": "hard_sigmoid was clip(0.2 * x + 0.5, 0, 1), and is now clip(x / 6 + 0.5, 0, 1).",
    "fix": "pass the function `lambda x: keras.ops.clip(0.2 * x + 0.5, 0, 1)`, or retrain",
}


def keras2_hard_sigmoid(x: Any) -> Any:
    from keras import ops

    return ops.clip(ops.add(ops.multiply(x, 0.2), 0.5), 0.0, 1.0)


def old_function() -> Any:
    return toolkit.saved_as(_ID)(keras2_hard_sigmoid)


def as_plain_layers(call: Call) -> Any:
    """Plain Keras has no such function, but takes a layer for an activation."""
    import keras

    if argument(call, 0, "activation") is not keras2_hard_sigmoid or not hasattr(keras.layers, "Pipeline"):
        return call.proceed()
    return as_layers()


def is_as_layers(identifier: Any) -> bool:
    is_pipeline = isinstance(identifier, dict) and identifier.get("class_name") == "Pipeline"
    return is_pipeline and identifier["config"].get("name") == keras2_hard_sigmoid.__name__


def _is_as_function(identifier: Any) -> bool:
    """So an early Keras 3, which has no Pipeline, saves it."""
    name = identifier.get("config") if isinstance(identifier, dict) else identifier
    return isinstance(name, str) and name == keras2_hard_sigmoid.__name__


def as_layers() -> Dict[str, Any]:
    steps = [
        _described("Rescaling", name="slope", scale=0.2, offset=0.5),
        _described("ReLU", name="clip", max_value=1.0),
    ]
    return _described("Pipeline", name=keras2_hard_sigmoid.__name__, layers=steps)


def _described(layer: str, **config: Any) -> Dict[str, Any]:
    return {"module": "keras.layers", "class_name": layer, "config": config, "registered_name": None}


def by_name(call: Call) -> Any:
    identifier = argument(call, 0, "identifier")
    if is_as_layers(identifier) or _is_as_function(identifier):
        return old_function()
    if isinstance(identifier, str) and identifier == "hard_sigmoid" and not _is_from_description():
        caller = age.current()
        if caller.precedes("3.0", "The slope of hard_sigmoid"):
            call.note('"hard_sigmoid" has the slope 0.2, not 1/6.', because=caller.because())
            return old_function()
    return call.proceed()


def _is_from_description() -> bool:
    """In what Keras 3 saved, the name means Keras 3's function, whoever loads it."""
    frame: Any = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__", "").startswith(("keras.", "compat_shims.", "wrapt.")):
        if frame.f_code.co_name == "from_config":
            return True
        frame = frame.f_back
    return False


def find(subject: "Subject") -> Iterator["Finding"]:
    return changed_layers(subject, _ID, "Layer", passes("hard_sigmoid"), standalone="3.0", tf_keras="3.0")


def pass_old_function(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    from compat_shims.checking import spell_helper

    for call in surely_changed_layers(subject, "Layer", standalone="3.0", tf_keras="3.0"):
        for given in (*call.args, keyword(call, "activation"), keyword(call, "recurrent_activation")):
            if text_in(given) == "hard_sigmoid":
                with draft.attempt():
                    function, imports = spell_helper(subject, draft, _REGISTERED)
                    yield [*imports, draft.replacing(given, function)]


def _is_for_keras_2(subject: "Subject") -> bool:
    return subject.runs("keras", ">=3") and subject.predates("keras", "3.0")


SHIMS = [
    Meaning(_ID, keras2_hard_sigmoid, **_CHANGE),
    *(
        Adapt(name + ".hard_sigmoid", by_name, wraps=name, silent=True, mentioning=["hard_sigmoid"], **_CHANGE)
        for name in ("keras.activations.get", "keras.src.activations.get")
    ),
    *(
        Adapt(_ID + ".saved", as_plain_layers, wraps=name, **_CHANGE)
        for name in ("keras.activations.serialize", "keras.src.activations.serialize")
    ),
    Hazard("keras", find, ">=3"),
    Rewrite("keras", pass_old_function, ">=3"),
    Portable("keras", _ID, _REGISTERED, _is_for_keras_2),
]
