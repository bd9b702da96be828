"""The arguments of dropout layers that Keras 3 refuses, or reads otherwise."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.data_formats import normalize_data_format
from compat_shims._libraries.keras.shared.layer_arguments import kind_of
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims._libraries.keras.shared.user_objects import is_number
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, name_positionals, set_argument

_OF_EVERY_LAYER = ("input_shape", "batch_input_shape", "batch_size", "input_dtype", "trainable", "noise_shape")
_LAYERS = "keras.layers."


def rate_out_of_range(call: Call) -> Any:
    rate = argument(call, 0, "rate")
    if is_number(rate) and not 0 <= rate < 1:
        caller = age.current()
        if caller.is_standalone_before("2.4", "The effect of a dropout rate of 1"):
            call.note(because=caller.because())
            set_argument(call, 0, "rate", 0.0)
    return call.proceed()


def keywords_of_every_layer(call: Call) -> Any:
    """These constructors pass none of them on, so that of their base class takes their place."""
    if call.kwargs.keys().isdisjoint(_OF_EVERY_LAYER):
        return call.proceed()
    import keras

    call.note()
    layer, rank = call.instance, int(kind_of(call)[-2])
    name_positionals(call, ("rate", "seed") if rank == 1 else ("rate", "data_format", "seed"))
    with passed_on():
        if rank > 1:
            layer.data_format = normalize_data_format(call.kwargs.pop("data_format", None))
        keras.layers.Dropout.__init__(layer, **call.kwargs)
    layer.input_spec = keras.InputSpec(ndim=rank + 2)


_RATES = [_LAYERS + "Dropout", _LAYERS + "GaussianDropout"]
_SPATIAL = [f"{_LAYERS}SpatialDropout{rank}D" for rank in "123"]

SHIMS = [
    *(
        Adapt(
            name + ".rate",
            rate_out_of_range,
            wraps=name,
            changed="2.4",
            reason="Standalone Keras dropped nothing unless the rate was between 0 and 1.",
            fix="pass the rate 0",
            for_old_code=True,
            dates_code=False,
        )
        for name in _RATES
    ),
    *(
        Adapt(
            name + ".layer_keywords",
            keywords_of_every_layer,
            wraps=name,
            changed="3.0",
            reason="It took the keywords of every layer.",
            fix="start the model with keras.Input, and remove the keyword",
            keywords=_OF_EVERY_LAYER,
        )
        for name in _SPATIAL
    ),
    # Keras 1's keywords get their new names first.
]
