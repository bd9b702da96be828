"""One old TimeDistributed layer goes by the shape that its input was declared to have.

Detectors count on that: they pool the regions of all images into one row, and declare a row for each image.
"""

from functools import partial
from typing import Any, List

import keras
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Change

# Keras 3 traces the inner layer once for each step, which takes minutes for a detector's thousand regions.
_MANY_STEPS = 16


def restore(change: Change, layer: Any, made: CodeAge) -> None:
    around(layer, "call", partial(_call, change, layer, made))


def _call(
    change: Change, layer: Any, made: CodeAge, original: Any, inputs: Any, training: Any = None, mask: Any = None
) -> Any:
    declared = _declared_steps(layer)
    if mask is not None or not hasattr(inputs, "shape") or len(declared) != 1 or None in declared:
        return original(inputs, training=training, mask=mask)
    steps = declared[0]
    is_due = (inputs.shape[1] is None and not made.is_tf_keras) or inputs.shape[1] == steps >= _MANY_STEPS
    if not is_due or any(map(_minds_the_batch, internals.all_layers(layer.layer))):
        return original(inputs, training=training, mask=mask)
    change.note()
    keywords = {"training": training} if internals.call_has_training_arg(layer.layer) else {}
    outputs = layer.layer.call(ops.reshape(inputs, (-1, *ops.shape(inputs)[2:])), **keywords)
    return keras.tree.map_structure(lambda each: ops.reshape(each, (-1, steps, *ops.shape(each)[1:])), outputs)


def _minds_the_batch(layer: Any) -> bool:
    return getattr(layer, "stateful", False) or layer.activity_regularizer is not None


def _declared_steps(layer: Any) -> List[Any]:
    return list({each.shape[1] for node in internals.inbound_nodes(layer) for each in node.input_tensors[:1]})
