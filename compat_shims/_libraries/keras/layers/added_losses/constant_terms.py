"""A term made only of weights is computed where it is written, and the result does not say what it was made of."""

from typing import Any, List

import keras
import tensorflow as tf

from compat_shims._libraries.keras.tensors.evaluation import nodes_behind
from compat_shims._libraries.keras.tensors.op_arguments import leaves, symbolic_in
from compat_shims.toolkit import warn


def warn_of_constants(loss: Any) -> None:
    operands = [loss, *(each for node in nodes_behind(symbolic_in(loss)) for each in _operands(node))]
    if any(isinstance(each, tf.__internal__.EagerTensor) and each.dtype.is_floating for each in operands):
        warn(
            "keras.Model.add_loss",
            "This added loss has a term that depends on no input, and so was computed once, beforehand. If it is made "
            "of weights, as a penalty on a kernel is, training ignores it. Add such a term by itself, as a function: "
            "model.add_loss(lambda: K.sum(K.square(layer.kernel))).",
        )


def _operands(node: Any) -> List[Any]:
    """Those of an operation. What a layer is given is the model's own affair."""
    template = getattr(node.operation, "template", None)
    if isinstance(node.operation, keras.Layer):
        return leaves(getattr(template, "value", ()))
    return leaves((node.arguments.args, node.arguments.kwargs))
