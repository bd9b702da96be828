"""`K.function` and `K.gradients` on a Keras 2 that runs eagerly, where the calls that they take here would fail."""

from typing import Any, Callable, List

import keras
import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call, deliberate, is_running, name_positionals

_GRAPH_MODE = "Call tf.compat.v1.disable_eager_execution() before any model is built."


def function(call: Call) -> Any:
    name_positionals(call, ("inputs", "outputs", "updates", "name"))
    inputs = call.kwargs["inputs"]
    if not tf.executing_eagerly():
        return call.proceed()
    if call.kwargs.get("updates") and is_running("tensorflow", ">=2.3"):
        raise deliberate(ValueError("compat_shims: K.function can apply updates only in a graph. " + _GRAPH_MODE))
    # K.learning_phase() is a plain number now.
    if not isinstance(inputs, (list, tuple)) or not inputs or not isinstance(inputs[-1], int):
        return call.proceed()
    call.note()
    return _told_the_phase(list(inputs[:-1]), call.kwargs["outputs"])


def _told_the_phase(inputs: List[Any], outputs: Any) -> Callable[[Any], Any]:
    model = keras.Model(inputs, tf.nest.flatten(outputs))
    # A function ran only the updates that it was given.
    statistics = [each for each in model.non_trainable_weights if "moving_" in each.name]

    def run(values: Any) -> Any:
        arrays = [np.asarray(value, tensor.dtype.as_numpy_dtype) for tensor, value in zip(inputs, values)]
        before = [each.numpy() for each in statistics]
        results = model(arrays, training=any(values[len(inputs) :]))
        for variable, value in zip(statistics, before):
            variable.assign(value)
        return tf.nest.pack_sequence_as(outputs, [each.numpy() for each in tf.nest.flatten(results)])

    return run


def gradients(call: Call) -> Any:
    name_positionals(call, ("loss", "variables"))
    loss, variables = call.kwargs["loss"], tf.nest.flatten(call.kwargs["variables"])
    if not tf.executing_eagerly():
        if any(map(_is_keras_tensor, variables)):
            raise deliberate(
                TypeError("compat_shims: a loss can use a model's tensors only in a graph. " + _GRAPH_MODE)
            )
        return call.proceed()
    if _is_keras_tensor(loss):
        call.note()
        inputs = _inputs_of(loss)
        return list(_Gradients(inputs, loss, variables)(inputs))
    if hasattr(loss, "graph"):
        call.note()
        # Before TensorFlow 2.4, a model's tensors belong to a graph of Keras's.
        with loss.graph.as_default():
            return call.proceed()
    return call.proceed()


def _is_keras_tensor(value: Any) -> bool:
    return any(cls.__name__ == "KerasTensor" for cls in type(value).__mro__)


def _inputs_of(tensor: Any) -> List[Any]:
    found, seen = [], {id(tensor)}
    pending = [tensor]
    for each in pending:
        layer, index, _ = internals.keras_history(each)
        node = layer.inbound_nodes[index]
        if node.is_input:
            found.append(each)
        pending += [given for given in node.keras_inputs if id(given) not in seen]
        seen.update(map(id, node.keras_inputs))
    return found


class _Gradients(keras.layers.Layer):
    """Computes the loss again, under a tape."""

    def __init__(self, inputs: List[Any], loss: Any, variables: List[Any]) -> None:
        super().__init__()
        self.model = keras.Model(inputs, [loss, *filter(_is_keras_tensor, variables)])
        override(self, "targets", variables)

    def call(self, values: List[Any]) -> Any:
        with tf.GradientTape() as tape:
            tape.watch([each for each in (*values, *self.model.weights) if each.dtype.is_floating])
            loss, *reached = tf.nest.flatten(self.model(values))
        sources = [reached.pop(0) if _is_keras_tensor(each) else each for each in self.targets]
        found = tape.gradient(loss, sources, unconnected_gradients="zero")
        return [tf.convert_to_tensor(each) for each in found]
