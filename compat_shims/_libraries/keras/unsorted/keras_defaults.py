"""Layers that are written as before, and compute something else in Keras 3."""

import ast
from typing import Callable, Iterator, NamedTuple

from compat_shims._libraries.keras import dialect
from compat_shims.checking import Finding, Subject
from compat_shims.toolkit import (
    SILENT,
    keyword,
    literal,
)


class _Changed(NamedTuple):
    layers: str
    is_affected: Callable[[ast.Call], bool]
    # The release that changed it in standalone Keras, and the one in tf.keras, if that ever differed.
    standalone: str
    in_tf_keras: str
    # Without an entry of its own, the layer's is cited with these words.
    entry: str = ""
    reason: str = ""
    fix: str = ""


def _omits(name: str) -> Callable[[ast.Call], bool]:
    return lambda call: keyword(call, name) is None


def _passes(value: object, *names: str) -> Callable[[ast.Call], bool]:
    def passes(call: ast.Call) -> bool:
        given = [keyword(call, name) for name in names] if names else [*call.args, *(k.value for k in call.keywords)]
        return value in map(literal, given)

    return passes


_GATES = {
    "reason": "The gates defaulted to hard_sigmoid, and now to sigmoid.",
    "fix": "pass recurrent_activation=lambda x: keras.ops.clip(0.2 * x + 0.5, 0, 1), or retrain",
}
_LAYER = "keras.layers."
_CHANGES = [
    _Changed("LSTM GRU LSTMCell GRUCell", _omits("recurrent_activation"), "2.3", "2.3", **_GATES),
    _Changed("ConvLSTM1D ConvLSTM2D ConvLSTM3D", _omits("recurrent_activation"), "3.0", "3.0", **_GATES),
    _Changed(
        "GRU GRUCell", _omits("reset_after"), "2.4", "2.3", "", "reset_after was False.", "pass reset_after=False"
    ),
    _Changed("Layer", _passes("hard_sigmoid"), "3.0", "3.0", "keras.activations.hard_sigmoid"),
    _Changed("Embedding", _passes(True, "mask_zero"), "3.0", "3.0", _LAYER + "Layer.compute_mask"),
    _Changed("Masking", lambda call: True, "3.0", "3.0", _LAYER + "Layer.compute_mask"),
    _Changed("BatchNormalization", lambda call: True, "2.4", "", _LAYER + "BatchNormalization.call"),
    _Changed("UpSampling2D", _passes("bilinear"), "2.3", "2.3", _LAYER + "UpSampling2D.call"),
    _Changed(
        "Layer",
        lambda call: keyword(call, "activity_regularizer") is not None,
        "2.4",
        "",
        _LAYER + "Layer.activity_regularizer",
    ),
]


def find(subject: Subject) -> Iterator[Finding]:
    era = subject.era("keras")
    if not era.may_be_old():
        return
    is_standalone = dialect.is_standalone(era.traits)
    is_tensorflow_2 = subject.era("tensorflow").follows("2.0")
    layers = [
        each for each in subject.traced if each.use.call and subject.objects.is_subclass(each.value, _LAYER + "Layer")
    ]
    for change in _CHANGES:
        release = change.standalone if is_standalone else change.in_tf_keras
        # What tf.keras changed "in 2.3" came with TensorFlow 2.
        if not release or (not is_standalone and release == "2.3" and is_tensorflow_2):
            continue
        if not era.precedes(release) and not era.is_unsure_of(release):
            continue
        because = (
            era.because() if era.precedes(release) else f"{era.misgiving()} It may be from either side of {release}."
        )
        for layer in layers:
            kind = next(
                (name for name in change.layers.split() if subject.objects.is_subclass(layer.value, _LAYER + name)), ""
            )
            if kind and layer.use.call and change.is_affected(layer.use.call):
                shim, name = subject.entry(change.entry or _LAYER + kind), layer.use.name.rpartition(".")[2]
                message = f"{name}: {change.reason or shim.reason} {because}"
                yield subject.finding(layer.use.call, SILENT, name, message, shim, change.fix)
