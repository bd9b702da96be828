"""Keras 2's EinsumDense ignored its activity_regularizer, so MultiHeadAttention's applied to its output alone."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call

_DOUBT = "What the activity_regularizer of EinsumDense and MultiHeadAttention applies to"


def ignore_penalty(call: Call) -> Any:
    if call.kwargs.get("activity_regularizer") is not None and age.current().precedes("3.0", _DOUBT):
        call.note(because=age.current().because())
        del call.kwargs["activity_regularizer"]
    return call.proceed()


def penalize_output(call: Call) -> None:
    import keras

    given = call.kwargs.get("activity_regularizer")
    call.proceed()
    if given is not None and age.current().precedes("3.0", _DOUBT):
        call.note(because=age.current().because())
        call.instance.activity_regularizer = keras.regularizers.get(given)


_USES = {"keras.layers.EinsumDense": ignore_penalty, "keras.layers.MultiHeadAttention": penalize_output}

SHIMS = [
    *(
        Adapt(
            name + ".activity_regularizer",
            use,
            wraps=name,
            changed="3.0",
            reason="EinsumDense ignored its activity_regularizer, also inside MultiHeadAttention.",
            fix="remove the argument, and add an ActivityRegularization layer where you want the penalty",
            for_old_code=True,
        )
        for name, use in _USES.items()
    ),
]
