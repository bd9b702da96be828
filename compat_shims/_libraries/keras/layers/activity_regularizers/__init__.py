"""Standalone Keras summed an activity penalty over the batch. tf.keras takes the mean, as Keras does from 3.14."""

from functools import partial
from typing import TYPE_CHECKING, Any, Iterator

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.layer_findings import changed_layers
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Alias, Hazard, Step
from compat_shims.toolkit import Change, is_running, keyword, resolve

if TYPE_CHECKING:
    from compat_shims.checking import Finding, Subject

_ID = "keras.layers.Layer.activity_regularizer"


def restore(change: Change, layer: Any, age: CodeAge) -> None:
    if layer.activity_regularizer is None:
        return
    from compat_shims._libraries.keras.layers.activity_regularizers.batch_summed import BatchAveraged, BatchSummed

    if isinstance(layer.activity_regularizer, (BatchSummed, BatchAveraged)):
        return
    if is_running("keras", "<3.4"):
        around(layer, "get_config", partial(_with_penalty, layer))
    if age.is_standalone_before("2.4", "The scale of an activity_regularizer"):
        change.note(because=age.because())
        layer.activity_regularizer = BatchSummed(layer.activity_regularizer)
    elif is_running("keras", "<3.14") and age.precedes("3.0", "The scale of an activity_regularizer"):
        change.note("tf.keras took the mean over the batch, and this release takes the sum.", because=age.because())
        layer.activity_regularizer = BatchAveraged(layer.activity_regularizer)


def _with_penalty(layer: Any, get_config: Any) -> Any:
    """The first releases of Keras 3 left it out of a saved model."""
    saved = resolve("keras.regularizers.serialize")(layer.activity_regularizer)
    return {**get_config(), "activity_regularizer": saved}


def find(subject: "Subject") -> Iterator["Finding"]:
    return changed_layers(
        subject, _ID, "Layer", lambda call: keyword(call, "activity_regularizer") is not None, standalone="2.4"
    )


SHIMS = [
    Step(
        _ID,
        restore,
        of=OLD_LAYER,
        reason="Standalone Keras summed the penalty over the batch, tf.keras took the mean, and Keras 3 did each.",
        fix="scale the regularizer's factor by the batch size",
        versions=">=3",
    ),
    Alias("keras.regularizers.activity_l1", "keras.regularizers.L1", removed="2.0"),
    Alias("keras.regularizers.activity_l2", "keras.regularizers.L2", removed="2.0"),
    Hazard("keras", find, ">=3"),
]
