"""Arguments of recurrent layers that Keras 3 accepts and then drops or trips over."""

from typing import Any

from compat_shims._libraries.keras.layers import activity_regularizers
from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, set_argument

_SIMPLE, _BOTH_WAYS = "keras.layers.SimpleRNN", "keras.layers.Bidirectional"


def activity_penalty(call: Call) -> None:
    import keras

    given, caller = argument(call, 9, "activity_regularizer"), age.current()
    call.proceed()
    layer = call.instance
    if given is not None and layer.activity_regularizer is None and caller.precedes("3.0", "SimpleRNN's penalty"):
        call.note(because=caller.because())
        layer.activity_regularizer = keras.regularizers.get(given)
        activity_regularizers.restore(call, layer, caller)  # type: ignore[arg-type]


def opposite_layer(call: Call) -> Any:
    layer = argument(call, 0, "layer")
    if getattr(layer, "go_backwards", False) and argument(call, 3, "backward_layer") is None:
        call.note()
        config = {**layer.get_config(), "go_backwards": False, "name": "backward_" + layer.name}
        set_argument(call, 3, "backward_layer", type(layer).from_config(config))
    return call.proceed()


SHIMS = [
    Adapt(
        _SIMPLE + ".activity_regularizer",
        activity_penalty,
        wraps=_SIMPLE,
        changed="3.0",
        reason="SimpleRNN ignores its activity_regularizer.",
        fix="add an ActivityRegularization layer after it",
        for_old_code=True,
    ),
    Adapt(
        _BOTH_WAYS + ".go_backwards",
        opposite_layer,
        wraps=_BOTH_WAYS,
        changed="3.0",
        reason="Given a layer that goes backwards, Bidirectional made its other half go forwards.",
        fix="pass backward_layer=",
        symptom="Forward layer and backward layer should have different `go_backwards` value",
        for_old_code=True,
    ),
]
