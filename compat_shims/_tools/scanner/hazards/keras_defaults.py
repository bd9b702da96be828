"""Layers that are written as before, and compute something else in Keras 3."""

import ast
from typing import Callable, Iterator, NamedTuple

from compat_shims._runtime import registry, state
from compat_shims._runtime.facts import keyword, literal
from compat_shims._tools.scanner import findings, objects
from compat_shims._tools.scanner.findings import SILENT, Finding
from compat_shims._tools.scanner.subjects import Subject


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
    era = subject.era(state.libraries["keras"])
    is_standalone = any(use.name.partition(".")[0] == "keras" for use in subject.uses)
    is_tensorflow_1 = not is_standalone and subject.predates("tensorflow", "2.0")
    if not era.is_old() and not is_tensorflow_1:
        return
    layers = [each for each in subject.traced if each.use.call and objects.is_subclass(each.value, _LAYER + "Layer")]
    for change in _CHANGES:
        release = change.standalone if is_standalone else change.in_tf_keras
        is_sure = bool(release) and (is_tensorflow_1 or era.precedes(release))
        if not is_sure and not (release and era.straddles(release) and (is_standalone or not _is_2(subject))):
            continue
        because = (subject.era(state.libraries["tensorflow"]) if is_tensorflow_1 else era).because()
        because += "" if is_sure else f" It may be from either side of {release}."
        for layer in layers:
            kind = next((name for name in change.layers.split() if objects.is_subclass(layer.value, _LAYER + name)), "")
            if kind and layer.use.call and change.is_affected(layer.use.call):
                shim, name = registry.by_id(change.entry or _LAYER + kind), layer.use.name.rpartition(".")[2]
                message = f"{name}: {change.reason or shim.reason} {because}"
                yield findings.at(subject.document, layer.use.call, SILENT, name, message, shim, change.fix)


def _is_2(subject: Subject) -> bool:
    return subject.era(state.libraries["tensorflow"]).follows("2.0")
