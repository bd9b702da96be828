"""The old arguments and attributes of recurrent layers."""

import sys
from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims import toolkit
from compat_shims._libraries.keras.layers import gates
from compat_shims._libraries.keras.layers.convolutions import prepare_convolution
from compat_shims._libraries.keras.layers.keras_1_keywords import GEOMETRY, constructors
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.layer_arguments import kind_of, refuse, sequence_shape, take, whole_number
from compat_shims._libraries.keras.shared.one_layer import start_with
from compat_shims.shim import Adapt, Fallback, Patch, Rewrite
from compat_shims.toolkit import Call, Change, argument, deliberate

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Subject

_STEPS = ("input_dim", "input_length", "consume_less", "time_major")


def recurrent(call: Call) -> Any:
    kind = kind_of(call)
    if kind.startswith("Conv"):
        prepare_convolution(call)
    else:
        sequence_shape(call)
    if "consume_less" in call.kwargs:
        call.kwargs["implementation"] = 2 if take(call, "consume_less") == "gpu" else 1
    if "forget_bias_init" in call.kwargs:
        _forget_bias(call, take(call, "forget_bias_init"))
    if toolkit.is_running("keras", ">=3"):
        refuse(call, "time_major", "Transpose the input so that the batch comes first.")
        take(call, "enable_caching_device")
        if kind.startswith(("Simple", "RNN")):
            # It chose between ways to compute the same thing.
            take(call, "implementation")
        if kind != "RNN":
            whole_number(call, "filters" if kind.startswith("Conv") else "units")
    return call.proceed()


def _forget_bias(call: Call, start: Any) -> None:
    if start != "one" and call.era().follows("2.0"):
        toolkit.warn("forget_bias_init", f"forget_bias_init={start!r} has no effect, as it had none in Keras 2.")
    elif start in ("one", "ones", "zero", "zeros"):
        call.kwargs["unit_forget_bias"] = start.startswith("one")
    else:
        raise deliberate(TypeError("compat_shims: forget_bias_init can only be 'one' or 'zero' on this Keras."))


def list_states(change: Change) -> None:
    """The property has to see who reads it, since Keras 3 takes None to mean that a layer is not stateful."""
    from keras.layers import RNN

    if change.code is None or not age.CodeAge(change.code).is_old or "states" in vars(RNN):
        return

    def read(layer: Any) -> Any:
        if "states" not in vars(layer):
            raise AttributeError("states")
        states, frame = vars(layer)["states"], sys._getframe(1)
        if states is None and toolkit.is_needed(frame, "keras") and age.CodeAge(toolkit.frame_code(frame)).is_old:
            change.note()
            return [None] * len(layer.state_size)
        return states

    change.set(RNN, "states", property(read, lambda layer, states: vars(layer).update(states=states)))


def bidirectional(call: Call) -> Any:
    """Keras 3 copies the layer through its saved form, where it finds only registered classes."""
    import keras

    layer, weights = argument(call, 0, "layer"), argument(call, 2, "weights")
    try:
        call.proceed()
    except TypeError as error:
        if "Could not locate" not in str(error):
            raise
        from compat_shims._libraries.keras.shared.saved_layers import custom_objects_in_scope

        inner = internals.all_layers(layer)
        parts = [part for each in inner for part in (each, *vars(each).values()) if callable(part)]
        named = [part if hasattr(part, "__name__") else type(part) for part in parts]
        call.note("Copying a layer whose classes and functions are not registered.")
        with keras.saving.custom_object_scope(custom_objects_in_scope({part.__name__: part for part in named})):
            call.proceed()
    for half in (call.instance.forward_layer, call.instance.backward_layer):
        gates.copy_defaults(layer, half)
    if weights:
        call.note("Honouring weights=.")
        start_with(call.instance, weights)


def sizes_as_shape(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for call in subject.facts.calls:
        given = {each.arg: each for each in call.keywords}
        if "input_dim" not in given or {"input_shape", "batch_input_shape", None} & set(given):
            continue
        if subject.objects.constructs(call, "keras.layers.RNN"):
            with draft.attempt():
                size, length = given["input_dim"], given.get("input_length")
                shape = f"({draft.text(length.value) if length else None}, {draft.text(size.value)})"
                edits = [draft.keyword_renamed(call, size, "input_shape"), draft.replacing(size.value, shape)]
                yield [*edits, draft.without(call, length)] if length else edits


SHIMS = [
    Rewrite("keras", sizes_as_shape, ">=3"),
    *constructors("SimpleRNN GRU LSTM", recurrent, (*_STEPS, "forget_bias_init")),
    # From 2.5 to 2.8 the old module had TensorFlow 1's classes.
    *constructors("GRU LSTM", recurrent, (*_STEPS, "forget_bias_init"), "recurrent.", versions=">=2.5,<2.9"),
    *constructors("ConvLSTM2D", recurrent, (*GEOMETRY, "nb_row", "nb_col", "forget_bias_init")),
    *constructors("RNN LSTMCell GRUCell ConvLSTM1D ConvLSTM3D", recurrent, ("time_major",)),
    Adapt(
        "keras.layers.Bidirectional",
        bidirectional,
        changed="3.0",
        reason="Keras 3 ignores weights=, and can copy only layers whose classes are registered.",
        fix="call set_weights after building, and use @keras.saving.register_keras_serializable()",
        keywords=("weights",),
        silent=True,
    ),
    Fallback(
        "keras.layers.Bidirectional.layer",
        property(lambda both: both.forward_layer),
        removed="3.0",
        fix="write forward_layer",
        dates_code=False,
    ),
    Patch(
        "keras.layers.RNN.states",
        list_states,
        mentioning="states",
        per_file=True,
        versions=">=3",
        reason="A layer that is not stateful listed a None for each of its states.",
        fix="write len(layer.state_size)",
    ),
]
