"""Choosing a parameter server for each variable, as `ps_strategy` of `tf.train.replica_device_setter`."""

from typing import Any, Callable

import tensorflow.compat.v1 as tf


class GreedyLoadBalancingStrategy:
    def __init__(self, num_tasks: int, load_fn: Callable[[Any], float]) -> None:
        self._loads = [0.0] * num_tasks
        self._load_fn = load_fn

    def __call__(self, op: Any) -> int:
        task = self._loads.index(min(self._loads))
        self._loads[task] += self._load_fn(op)
        return task


def byte_size_load_fn(op: Any) -> int:
    (output,) = op.outputs
    if output.dtype == tf.resource:
        return tf.TensorShape(op.get_attr("shape")).num_elements() * op.get_attr("dtype").size
    shape = output.shape if output.shape.is_fully_defined() else tf.TensorShape(op.get_attr("shape"))
    return shape.num_elements() * output.dtype.size
