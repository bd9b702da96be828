"""Sizes that TensorFlow 1 knew while it built a graph, and that are now left unknown."""

from typing import Any

from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument


def shape_as_requested(call: Call) -> Any:
    """Every transposed convolution in one or two dimensions ends in this operation."""
    from tensorflow.python.framework import tensor_util

    result = call.proceed()
    if not result.shape.is_fully_defined() and call.era().precedes("2.0"):
        _narrow(call, result, tensor_util.constant_value_as_shape(result.op.inputs[0]))
    return result


def shape_of_indices(call: Call) -> Any:
    result = call.proceed()
    if result.shape.rank and not result.shape.is_fully_defined() and call.era().precedes("2.0"):
        import tensorflow as tf

        indices = tf.TensorShape(getattr(argument(call, 1, "indices"), "shape", None))
        _narrow(call, result, indices.concatenate(result.shape[indices.rank :]))
    return result


def _narrow(call: Call, tensor: Any, shape: Any) -> None:
    if tensor.shape.is_compatible_with(shape) and tensor.shape.merge_with(shape) != tensor.shape:
        call.note()
        tensor.set_shape(shape)


SHIMS = [
    Adapt(
        "tf.nn.conv2d_transpose.static_shape",
        shape_as_requested,
        wraps="tf.python.ops.gen_nn_ops.conv2d_backprop_input",
        changed="2.0",
        for_old_code=True,
        reason="A transposed convolution took its static batch size from output_shape, and now from its input.",
        fix="call set_shape on the result",
        symptom="Cannot convert a partially known TensorShape",
    ),
    Adapt(
        "tf.batch_gather.static_shape",
        shape_of_indices,
        wraps="tf.compat.v1.batch_gather",
        changed="2.0",
        for_old_code=True,
        reason="batch_gather took its static batch size from the indices, and now from the values.",
        fix="call set_shape on the result",
    ),
]
