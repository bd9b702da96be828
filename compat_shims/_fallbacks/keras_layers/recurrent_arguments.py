"""The old arguments of recurrent layers."""

from typing import Any

from compat_shims import toolkit
from compat_shims._fallbacks.keras_layers.arguments import refuse, sequence_shape, take, whole_number
from compat_shims._fallbacks.keras_layers.convolution_arguments import prepare_convolution
from compat_shims._libraries.keras.layers import gates
from compat_shims.toolkit import Call, argument, deliberate


def recurrent(call: Call) -> Any:
    kind = call.shim.id.rpartition(".")[2]
    if kind.startswith("Conv"):
        prepare_convolution(call)
    else:
        sequence_shape(call)
    if "consume_less" in call.kwargs:
        call.kwargs["implementation"] = 2 if take(call, "consume_less") == "gpu" else 1
    if "forget_bias_init" in call.kwargs:
        start = take(call, "forget_bias_init")
        if start not in ("one", "ones", "zero", "zeros"):
            raise deliberate(TypeError("compat_shims: forget_bias_init can only be 'one' or 'zero' on this Keras."))
        call.kwargs["unit_forget_bias"] = start.startswith("one")
    if toolkit.is_running("keras", ">=3"):
        refuse(call, "time_major", "Transpose the input so that the batch comes first.")
        take(call, "enable_caching_device")
        if kind.startswith(("Simple", "RNN")):
            # It chose between ways to compute the same thing.
            take(call, "implementation")
        if kind != "RNN":
            whole_number(call, "filters" if kind.startswith("Conv") else "units")
    return gates.old_defaults(call) if "LSTM" in kind or "GRU" in kind else call.proceed()


def bidirectional(call: Call) -> Any:
    """Keras 3 copies the layer through its saved form, where it finds only registered classes."""
    import keras

    from compat_shims._fallbacks.keras_layers.base import start_with

    layer, weights = argument(call, 0, "layer"), argument(call, 2, "weights")
    try:
        call.proceed()
    except TypeError as error:
        if "Could not locate" not in str(error):
            raise
        from compat_shims._libraries.keras.shared.saved_layers import custom_objects_in_scope

        parts = [part for each in layer._flatten_layers() for part in (each, *vars(each).values()) if callable(part)]
        named = [part if hasattr(part, "__name__") else type(part) for part in parts]
        call.note("Copying a layer whose classes and functions are not registered.")
        with keras.saving.custom_object_scope(custom_objects_in_scope({part.__name__: part for part in named})):
            call.proceed()
    for half in (call.instance.forward_layer, call.instance.backward_layer):
        vars(half).setdefault("_defaulted", frozenset())
        vars(half)["_defaulted"] |= vars(layer).get("_defaulted", frozenset())
    if weights:
        call.note("Honouring weights=.")
        start_with(call.instance, weights)


def reset_states(call: Call) -> Any:
    states = argument(call, 0, "states")
    if call.args or call.kwargs:
        call.note()
        call.args, call.kwargs = (), {}
    if states is None:
        return call.proceed()
    states = states if isinstance(states, (list, tuple)) else [states]
    if len(states) != len(call.instance.states):
        raise deliberate(ValueError(f"The layer has {len(call.instance.states)} states, and got {len(states)}."))
    for variable, value in zip(call.instance.states, states):
        variable.assign(value)
