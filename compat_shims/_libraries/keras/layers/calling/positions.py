"""The built-in layers whose positional arguments came in another order, or whose input had another name."""

import inspect
from functools import partial
from typing import Any, Sequence

import keras

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change, caller_era

_ATTENTION = ("query", "value", "key", "attention_mask", "return_attention_scores", "training", "use_causal_mask")
_STACKED_CELLS = ("inputs", "states", "constants", "training")
# Recurrent layers had one order for `layer(...)`, and another for `call`.
_RECURRENT_LAYER = ("sequences", "initial_state", "constants")
_RECURRENT = ("sequences", "mask", "training", "initial_state", "constants")
_BIDIRECTIONAL = ("sequences", "training", "mask", "initial_state", "constants")
_NEW_INPUT_NAMES = ("data", "sequence", "sequences")
_REORDERED = "MultiHeadAttention RNN SimpleRNN GRU LSTM ConvLSTM1D ConvLSTM2D ConvLSTM3D Bidirectional StackedRNNCells"


def prepare(change: Change, layer: Any, made: age.CodeAge) -> None:
    if not made.is_old:
        if type(layer).call == keras.layers.MultiHeadAttention.call:
            around(layer, "call", partial(_warn_of_order, made))
    elif _has_own_call(layer):
        bases = [cls.__name__ for cls in type(layer).__mro__ if cls.__module__.startswith("keras.")]
        if bases[0] in _REORDERED.split():
            change.wrap(f"keras.layers.{bases[0]}.call", call_of_base_class)
            for method in ("build", "compute_output_shape"):
                _match_own_call(layer, method)


def _match_own_call(layer: Any, method: str) -> None:
    """Keras 3 refuses an inherited `build` that names a shape for which the subclass's `call` has no argument."""
    if getattr(type(layer), method).__module__.startswith("keras."):
        signature, named = inspect.signature(getattr(layer, method)), internals.call_signature(layer).parameters
        first, *others = signature.parameters.values()
        known = [each for each in others if each.name[: -len("_shape")] in named]
        if first.name == "sequences_shape" and "sequences" not in named:
            # With one argument, any name will do.
            known = []
        if known != others:
            around(layer, method, lambda original, *args, **kwargs: original(*args, **kwargs))
            getattr(layer, method).__signature__ = signature.replace(parameters=[first, *known])


def _warn_of_order(made: age.CodeAge, original: Any, *args: Any, **kwargs: Any) -> Any:
    if len(args) > 3:
        made.precedes("3.0", "The order of MultiHeadAttention's arguments")
    return original(*args, **kwargs)


def _has_own_call(layer: Any) -> bool:
    return not type(layer).call.__module__.startswith(("keras.", "compat_shims."))


def name_arguments(call: Call) -> None:
    """For `layer(...)`, where the layer is old."""
    layer = call.instance
    if isinstance(layer, (keras.layers.RNN, keras.layers.Bidirectional)):
        _name(call, _RECURRENT_LAYER, 1)
    elif isinstance(layer, keras.layers.MultiHeadAttention) and not _has_own_call(layer):
        _name(call, _ATTENTION, 3)
    elif isinstance(layer, keras.layers.StackedRNNCells) and not _has_own_call(layer):
        _name(call, _STACKED_CELLS, 2)


def rename_input(call: Call) -> None:
    """For `layer(inputs=...)` in code of any age, where Keras 3 would miss an argument."""
    parameters = internals.call_signature(call.instance).parameters
    first = next(iter(parameters), "")
    if "inputs" not in parameters and first not in call.kwargs:
        _rename_input(call, first)


def call_of_base_class(call: Call) -> Any:
    """For `super().call(...)`. Without a `call` of its own, a layer gets here from Keras, in today's order."""
    layer, made = call.instance, age.of(call.instance)
    if made is None or not _has_own_call(layer):
        return call.proceed()
    if isinstance(layer, keras.layers.MultiHeadAttention):
        _name(call, _ATTENTION, 3)
    elif isinstance(layer, keras.layers.StackedRNNCells):
        _name(call, _STACKED_CELLS, 2)
    else:
        is_mode_first = isinstance(layer, keras.layers.Bidirectional) and not made.is_standalone_before("2.4")
        _rename_input(call, "sequences")
        _name(call, _BIDIRECTIONAL if is_mode_first else _RECURRENT, 1)
        if call.kwargs.get("constants", True) is None:
            del call.kwargs["constants"]
    return call.proceed()


def _rename_input(call: Call, name: str) -> None:
    if "inputs" in call.kwargs and not call.args and name in _NEW_INPUT_NAMES:
        call.note(f"Passing inputs= as {name}=.")
        call.args = (call.kwargs.pop("inputs"),)


def _name(call: Call, order: Sequence[str], unmoved: int) -> None:
    """Make keywords of all but the first `unmoved` arguments. None is the default of each, or means the same."""
    if not unmoved < len(call.args) <= len(order) or _is_from_keras_3_code():
        return
    named = {name: value for name, value in zip(order[unmoved:], call.args[unmoved:]) if value is not None}
    if named.keys().isdisjoint(call.kwargs):
        if named:
            call.note("Reading the positional arguments in Keras 2's order.")
        call.kwargs.update(named)
        call.args = call.args[:unmoved]


def _is_from_keras_3_code() -> bool:
    """Such code may well be handed an old layer."""
    return caller_era("keras").follows("3.0")
