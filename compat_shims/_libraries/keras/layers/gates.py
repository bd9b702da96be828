"""The gates of recurrent layers: their default activation, and where a GRU applies its reset gate."""

from typing import Any, List

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.hard_sigmoid import keras2_hard_sigmoid
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import outside_tracing, unlocked
from compat_shims.toolkit import Call

_GATE = "The default recurrent_activation"
_RESET = "The default of GRU's reset_after"


def old_defaults(call: Call) -> Any:
    import keras

    kind = call.shim.id.rpartition(".")[2]
    is_convolutional = kind.startswith("Conv")
    defaulted = set()
    if "recurrent_activation" not in call.kwargs and len(call.args) < (8 if is_convolutional else 3):
        defaulted.add("recurrent_activation")
    if kind.startswith("GRU") and "reset_after" not in call.kwargs:
        defaulted.add("reset_after")
    caller = age.current()
    if caller.may_be_old() and "recurrent_activation" in defaulted:
        if caller.precedes("3.0", _GATE) if is_convolutional else caller.is_before("2.3", _GATE):
            call.note("The gates default to hard_sigmoid, with the slope 0.2.", because=caller.because())
            is_keras_3 = toolkit.is_running("keras", ">=3")
            call.kwargs["recurrent_activation"] = keras2_hard_sigmoid if is_keras_3 else keras.activations.hard_sigmoid
            defaulted.remove("recurrent_activation")
    if caller.may_be_old() and "reset_after" in defaulted and caller.is_before("2.4", _RESET):
        call.note("reset_after defaults to False.", because=caller.because())
        call.kwargs["reset_after"] = False
    call.proceed()
    vars(call.instance)["_defaulted"] = frozenset(defaulted)


def match_file(layer: Any, arrays: List[Any], file: age.FileAge) -> bool:
    """Give a layer what its arguments meant to the Keras that trained its weights. Says whether anything changed."""
    import keras

    from compat_shims._libraries.keras.shared.saved_layers import is_from_cudnn

    cell = getattr(layer, "cell", layer)
    defaulted = vars(layer).get("_defaulted", vars(cell).get("_defaulted", ()))
    changes = {
        name: keras2_hard_sigmoid
        for name in ("activation", "recurrent_activation")
        if vars(cell).get(name) is keras.activations.hard_sigmoid
    }
    if "recurrent_activation" in defaulted and not is_from_cudnn(layer, arrays):
        if type(layer).__name__.startswith("Conv") or file.is_before("2.3", _GATE):
            if cell.recurrent_activation is not keras2_hard_sigmoid:
                changes["recurrent_activation"] = keras2_hard_sigmoid
    resets_before = "reset_after" in defaulted and cell.reset_after and _has_one_bias(arrays)
    if not changes and not resets_before:
        return False
    toolkit.note(
        "keras.Model.load_weights",
        "Giving the layers the hard_sigmoid and the gate defaults that their weights were trained with.",
        because=file.because(),
    )
    vars(cell).update(changes)
    if resets_before:
        cell.reset_after = False
        del cell.bias
        with unlocked(cell), outside_tracing(), cell._open_name_scope():
            cell.bias = cell.add_weight(
                shape=(3 * cell.units,), name="bias", regularizer=cell.bias_regularizer, constraint=cell.bias_constraint
            )
    return True


def _has_one_bias(arrays: List[Any]) -> bool:
    """Of a GRU's weights. Keras 1 kept three arrays for each gate."""
    return len(arrays) == 9 or (len(arrays) == 3 and tuple(arrays[2].shape) == (arrays[0].shape[1],))


SHIMS: Any = []
