"""The gates of recurrent layers: their default activation, and where a GRU applies its reset gate."""

from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.hard_sigmoid import keras2_hard_sigmoid, old_function
from compat_shims._libraries.keras.shared import age, any_keras_3, internals
from compat_shims._libraries.keras.shared.layer_arguments import kind_of
from compat_shims._libraries.keras.shared.layer_findings import changed_layers, surely_changed_layers
from compat_shims._libraries.keras.shared.one_layer import outside_tracing, unlocked
from compat_shims.shim import Adapt, Hazard, Rewrite, Step
from compat_shims.toolkit import Call, Change, keyword

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject

# A job whose Steps get a model, one of its innermost layers, the arrays saved for that, and the file's age.
OLD_WEIGHTS = "a layer is about to get weights that Keras 1 or 2 saved"

_KINDS = ("LSTM", "GRU", "LSTMCell", "GRUCell", "ConvLSTM1D", "ConvLSTM2D", "ConvLSTM3D")
_GATE = "The default recurrent_activation"
_RESET = "The default of GRU's reset_after"
_GATE_ADVICE = {
    "reason": "The gates defaulted to hard_sigmoid, and now to sigmoid.",
    "fix": "pass recurrent_activation=lambda x: keras.ops.clip(0.2 * x + 0.5, 0, 1), or retrain",
}
_RESET_ADVICE = {"reason": "reset_after was False.", "fix": "pass reset_after=False"}


def old_defaults(call: Call) -> Any:
    import keras

    kind = kind_of(call)
    is_convolutional = kind.startswith("Conv")
    defaulted = set()
    is_named = "recurrent_activation" in call.kwargs or "inner_activation" in call.kwargs
    if not is_named and len(call.args) < (8 if is_convolutional else 3):
        defaulted.add("recurrent_activation")
    if kind.startswith("GRU") and "reset_after" not in call.kwargs:
        defaulted.add("reset_after")
    caller = age.current()
    if caller.may_be_old() and "recurrent_activation" in defaulted:
        if caller.precedes("3.0", _GATE) if is_convolutional else caller.is_before("2.3", _GATE):
            call.note("The gates default to hard_sigmoid, with the slope 0.2.", because=caller.because())
            is_keras_3 = toolkit.is_running("keras", ">=3")
            call.kwargs["recurrent_activation"] = old_function() if is_keras_3 else keras.activations.hard_sigmoid
            defaulted.remove("recurrent_activation")
    if caller.may_be_old() and "reset_after" in defaulted and caller.is_before("2.4", _RESET):
        call.note("reset_after defaults to False.", because=caller.because())
        call.kwargs["reset_after"] = False
    call.proceed()
    vars(call.instance)["_defaulted"] = frozenset(defaulted)


def copy_defaults(layer: Any, copy: Any) -> None:
    """A copy is made with every argument spelled out, which hides those that the user left to the default."""
    vars(copy)["_defaulted"] = frozenset().union(*(vars(each).get("_defaulted", ()) for each in (layer, copy)))


def match_file(change: Change, model: Any, layer: Any, arrays: List[Any], file: age.FileAge) -> None:
    """Give a layer what its arguments meant to the Keras that trained its weights."""
    import keras

    from compat_shims._libraries.keras.shared.saved_layers import is_from_cudnn

    cell = getattr(layer, "cell", layer)
    defaulted = vars(layer).get("_defaulted", vars(cell).get("_defaulted", ()))
    changes = {
        name: old_function()
        for name in ("activation", "recurrent_activation")
        if vars(cell).get(name) is keras.activations.hard_sigmoid
    }
    if "recurrent_activation" in defaulted and not is_from_cudnn(layer, arrays):
        if type(layer).__name__.startswith("Conv") or file.is_before("2.3", _GATE):
            if cell.recurrent_activation is not keras2_hard_sigmoid:
                changes["recurrent_activation"] = old_function()
    resets_before = "reset_after" in defaulted and cell.reset_after and _has_one_bias(arrays)
    if not changes and not resets_before:
        return
    change.note(
        "Giving the layers the hard_sigmoid and the gate defaults that their weights were trained with.",
        because=file.because(),
    )
    vars(cell).update(changes)
    if resets_before:
        cell.reset_after = False
        # Before Keras 3.5, a deleted attribute stayed among the weights.
        internals.tracker(cell).untrack(cell.bias)
        del cell.bias
        with unlocked(cell), outside_tracing(), any_keras_3.name_scope(cell):
            cell.bias = cell.add_weight(
                shape=(3 * cell.units,), name="bias", regularizer=cell.bias_regularizer, constraint=cell.bias_constraint
            )
    model.train_function = model.test_function = model.predict_function = None


def _has_one_bias(arrays: List[Any]) -> bool:
    """Of a GRU's weights. Keras 1 kept three arrays for each gate."""
    return len(arrays) == 9 or (len(arrays) == 3 and tuple(arrays[2].shape) == (arrays[0].shape[1],))


def find(subject: "Subject") -> Iterator["Finding"]:
    for kind in _KINDS:
        release = "3.0" if kind.startswith("Conv") else "2.3"
        yield from _omitting(
            subject, kind, "recurrent_activation", standalone=release, tf_keras=release, **_GATE_ADVICE
        )
        if kind.startswith("GRU"):
            yield from _omitting(subject, kind, "reset_after", standalone="2.4", tf_keras="2.3", **_RESET_ADVICE)


def _omitting(subject: "Subject", kind: str, name: str, **change: str) -> Iterator["Finding"]:
    return changed_layers(subject, f"keras.layers.{kind}.gates", kind, lambda call: not keyword(call, name), **change)


def write_defaults(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    """On Keras 3, the name "hard_sigmoid" is then replaced like any other use of it."""
    for kind in _KINDS:
        release = "3.0" if kind.startswith("Conv") else "2.3"
        for call in surely_changed_layers(subject, kind, standalone=release, tf_keras=release):
            is_given = keyword(call, "recurrent_activation") or keyword(call, "inner_activation")
            if not is_given and len(call.args) < (8 if kind.startswith("Conv") else 3):
                with draft.attempt():
                    yield [draft.appended(call, 'recurrent_activation="hard_sigmoid"')]


def write_reset(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for kind in ("GRU", "GRUCell"):
        for call in surely_changed_layers(subject, kind, standalone="2.4", tf_keras="2.3"):
            if not keyword(call, "reset_after"):
                with draft.attempt():
                    yield [draft.appended(call, "reset_after=False")]


SHIMS = [
    *(
        Adapt(
            f"keras.layers.{kind}.gates",
            old_defaults,
            wraps="keras.layers." + kind,
            changed="2.4",
            versions=">=2.3",
            reason="The defaults of its gates changed between Keras 1, 2 and 3.",
            fix="pass today's arguments by name, with the values given here",
            dates_code=False,
        )
        for kind in _KINDS
    ),
    Step(
        "keras.Model.load_weights.gates",
        match_file,
        of=OLD_WEIGHTS,
        reason="Weights are only right with the gates that they were trained with.",
        fix="pass the recurrent_activation= and reset_after= that the model was trained with",
        versions=">=3",
    ),
    Hazard("keras", find, ">=3"),
    Rewrite("keras", write_defaults, ">=2.4"),
    Rewrite("keras", write_reset, ">=2.4"),
]
