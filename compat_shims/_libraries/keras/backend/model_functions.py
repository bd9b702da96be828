"""`K.function` and `K.gradients`, for tensors that lie between the inputs and the outputs of Keras models."""

from typing import Any, Callable, List

import keras
import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.tensors.function_layers import FunctionLayer

_PHASE = "learning phase"


def learning_phase() -> str:
    """Marks the input of `function` that says whether to run as in training."""
    return _PHASE


def function(inputs: Any, outputs: Any) -> Callable[[Any], Any]:
    listed = keras.tree.flatten(inputs)
    model = keras.Model([each for each in listed if each is not _PHASE], keras.tree.flatten(outputs))

    def run(values: Any) -> Any:
        given = list(zip(listed, values if isinstance(values, (list, tuple)) else [values]))
        training = any(bool(value) for tensor, value in given if tensor is _PHASE)
        arrays = [np.asarray(value, tensor.dtype) for tensor, value in given if tensor is not _PHASE]
        # The function changed neither moving statistics nor the states of recurrent layers.
        held = [each for each in model.non_trainable_variables if "seed_generator" not in each.path]
        before = [variable.numpy() for variable in held]
        results = model(arrays if len(arrays) > 1 else arrays[0], training=training)
        for variable, value in zip(held, before):
            variable.assign(value)
        return keras.tree.pack_sequence_as(outputs, [each.numpy() for each in keras.tree.flatten(results)])

    return run


def gradients(loss: Any, variables: Any) -> List[Any]:
    sources = [_on_the_way(loss, each) for each in keras.tree.flatten(variables)]
    inputs = keras.tree.flatten(keras.utils.get_source_inputs(loss))
    model = keras.Model(inputs, [loss, *sources])

    def compute(values: List[Any]) -> Any:
        with tf.GradientTape() as tape:
            tape.watch(
                [each for each in (*values, *(weight.value for weight in model.weights)) if each.dtype.is_floating]
            )
            result, *reached = model(values if len(values) > 1 else values[0])
        return tape.gradient(result, reached)

    return list(FunctionLayer(compute)(inputs))


def _on_the_way(loss: Any, tensor: Any) -> Any:
    """A Sequential model calls its layers again at each `add`, so a layer's `output` may be an earlier tensor."""
    wanted = internals.keras_history(tensor)
    seen = {id(loss): loss}
    pending = [loss]
    for each in pending:
        layer, node, _ = internals.keras_history(each)
        earlier = [given for given in internals.inbound_nodes(layer)[node].input_tensors if id(given) not in seen]
        seen.update((id(given), given) for given in earlier)
        pending += earlier
    twins = [each for each in pending if internals.keras_history(each)[::2] == wanted[::2]]
    return twins[0] if len(twins) == 1 else tensor
