"""K.function, K.gradients and K.placeholder, on Keras 3's graph of layers."""

from typing import Any, Dict, Iterator, List, Tuple, ValuesView

import keras
import numpy as np
import tensorflow as tf
from keras.src.legacy import backend as legacy_backend

from compat_shims._libraries.keras.backend import keras_session
from compat_shims._libraries.keras.backend.learning_phase import Phase, assumed, is_training
from compat_shims._libraries.keras.backend.statistics_updates import StatisticsUpdate, statistics
from compat_shims._libraries.keras.shared import any_keras_3
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims._libraries.keras.tensors import early_values, evaluation, op_layers
from compat_shims._libraries.keras.tensors.op_arguments import is_symbolic, leaves, mapped, plain_variables, symbolic_in
from compat_shims.toolkit import Call, Refusal, warn


def placeholder(shape: Any = None, ndim: Any = None, dtype: Any = None, sparse: bool = False, name: Any = None) -> Any:
    """Keras 3 has no tensor of unknown rank. Such a one counts as a scalar until it is fed."""
    shape = tuple(shape) if shape is not None else (None,) * (ndim or 0)
    dtype = tf.as_dtype(dtype or keras.config.floatx()).name
    if not tf.compat.v1.executing_eagerly_outside_functions():
        return tf.compat.v1.placeholder(dtype, shape or None, name)
    return keras.layers.InputLayer(batch_shape=shape, dtype=dtype, sparse=sparse, name=name).output


def is_placeholder(x: Any) -> bool:
    return is_symbolic(x) and evaluation.node_of(x) is None


class _Gradients(op_layers.TFOpLambda):
    def compute_output_spec(self, tensors: Any) -> Any:
        return [keras.KerasTensor(shape, dtype) for shape, dtype in self.specs]


def gradients(loss: Any, variables: Any) -> List[Any]:
    """Symbolic, like the loss. They can be computed wherever a graph is traced: K.function, predict and fit."""
    targets = leaves(_listed(variables))
    if evaluation.is_in_loss():
        return op_layers.apply(_in_graph, loss, targets)
    nodes = evaluation.nodes_behind(symbolic_in(loss))
    reached = {evaluation.identity(each) for node in nodes for each in (*node.input_tensors, *node.outputs)}
    held = [each for node in nodes for each in _held_by(node)]
    used = set(map(id, held))
    if not all(map(is_symbolic, targets)) and any(isinstance(each, tf.__internal__.EagerTensor) for each in held):
        warn(
            "keras.backend.gradients",
            "This loss has a term that depends on no input, and so was computed once, beforehand. If it is made of the "
            "variables, as a weight penalty is, the gradients lack its share. Use tf.GradientTape for such a loss.",
        )
    is_connected = [
        evaluation.identity(each) in reached if is_symbolic(each) else id(plain_variables(each)) in used
        for each in targets
    ]
    connected = [each for each, is_so in zip(targets, is_connected) if is_so]
    layer = _Gradients(_in_graph)
    layer.__dict__["specs"] = [(tuple(each.shape), each.dtype) for each in connected]
    results = iter(layer(loss, connected) if connected else ())
    return [next(results) if is_so else None for is_so in is_connected]


def _listed(tensors: Any) -> Any:
    return list(tensors) if isinstance(tensors, ValuesView) else tensors


def _held_by(node: Any) -> List[Any]:
    template = getattr(node.operation, "template", None)
    held = [getattr(node.operation, "weights", []), node.arguments.args, template.value if template else []]
    return leaves(plain_variables(held))


def _in_graph(loss: Any, targets: List[Any]) -> List[Any]:
    found = tf.gradients(loss, targets, unconnected_gradients="zero")
    return [tf.convert_to_tensor(each) for each in found]


class Update:
    """An assignment that waits for K.function to compute its value."""

    def __init__(self, variable: Any, value: Any, how: str = "assign") -> None:
        self.variable, self.needs, self.how = variable, [value], how

    def apply(self, values: List[Any]) -> None:
        getattr(self.variable, self.how)(tf.cast(values[0], self.variable.dtype))


def _as_update(update: Any) -> Any:
    if hasattr(update, "needs"):
        return update
    if isinstance(update, (tuple, list)):
        return Update(update[0], early_values.afresh(update[1]))
    raise Refusal(
        "compat_shims: an update for this K.function depends on no input, so it was computed once, beforehand, "
        "where Keras 2 computed it at each call. Assign to the variable where the function is called."
    )


def get_value(x: Any) -> Any:
    if is_symbolic(x):
        return Function([], x)([])
    x = plain_variables(x) if any_keras_3.is_weight(x) else x
    if tf.is_tensor(x) and not tf.compat.v1.executing_eagerly_outside_functions():
        return keras_session.get_session().run(x)
    return legacy_backend.get_value(legacy_backend.to_dense(x))


class Function:
    def __init__(self, inputs: Any, outputs: Any, updates: Any = None, name: Any = None) -> None:
        self.inputs, self.outputs, self.name = inputs, outputs, name
        self.updates = [_as_update(each) for each in updates or ()]
        self._traced: Dict[Any, Any] = {}
        wanted = symbolic_in(outputs, [update.needs for update in self.updates])
        self._wanted = wanted
        nodes = evaluation.nodes_behind(wanted, map(evaluation.identity, symbolic_in(inputs)))
        self._layers = [node.operation for node in nodes if isinstance(node.operation, keras.Layer)]

    def __call__(self, inputs: Any) -> Any:
        pairs = list(_pairs(self.inputs, inputs))
        phases = [value for tensor, value in pairs if isinstance(tensor, Phase)]
        training = bool(phases[0]) if phases else is_training()
        fed = [(tensor, _as_tensor(tensor, value)) for tensor, value in pairs if not isinstance(tensor, Phase)]
        specs = tuple(_spec(tensor, value) for tensor, value in fed)
        if (specs, training) not in self._traced:
            self._traced[specs, training] = self._trace([tensor for tensor, _ in fed], specs, training)
        # A function ran only the updates that it was given, so the moving statistics stay as they were.
        updated = {id(each.weight) for each in self.updates if isinstance(each, StatisticsUpdate)}
        moving = [each for layer in self._layers if training for each in statistics(layer)]
        kept = [(each, each.numpy()) for each in moving if id(each) not in updated]
        results = self._traced[specs, training](*(value for _, value in fed))
        for weight, value in kept:
            weight.assign(value)
        return mapped(get_value, results)

    def _trace(self, tensors: List[Any], specs: Any, training: bool) -> Any:
        def run(*values: Any) -> Any:
            with assumed(training):
                found = dict(
                    zip(map(id, self._wanted), evaluation.evaluate(self._wanted, zip(tensors, values), training))
                )

            def read(value: Any) -> Any:
                value = found.get(id(value), value)
                return None if value is None else tf.identity(tf.convert_to_tensor(value))

            outputs, needs = mapped(read, (self.outputs, [update.needs for update in self.updates]))
            for update, needed in zip(self.updates, needs):
                update.apply(needed)
            return outputs

        return tf.function(run, input_signature=specs, autograph=False)


def function(inputs: Any, outputs: Any, updates: Any = None, name: Any = None, **kwargs: Any) -> Any:
    if kwargs:
        raise ValueError(f"compat_shims: K.function runs in no session, so it cannot honour {', '.join(kwargs)}.")
    outputs = _listed(outputs)
    if any(tf.is_symbolic_tensor(each) for each in leaves((inputs, outputs))):
        return _in_session(inputs, outputs, updates)
    if not all(is_symbolic(each) or isinstance(each, Phase) for each in leaves(inputs)):
        raise TypeError("compat_shims: the inputs of K.function are Keras tensors and K.learning_phase().")
    if any(isinstance(each, tf.__internal__.EagerTensor) for each in leaves(outputs)):
        raise Refusal(
            "compat_shims: an output of this K.function depends on no input, so it was computed once, beforehand, "
            "and would not follow the variables that it is made of. Compute it where it is needed."
        )
    return Function(inputs, outputs, updates, name)


def run_fetches(call: Call) -> Any:
    """`Session.run`, asked for Keras's tensors and variables."""
    given = dict(zip(("fetches", "feed_dict"), call.args), **call.kwargs)
    fetches, feeds = given["fetches"], given.get("feed_dict") or {}
    wanted = leaves(fetches)
    is_ours = [is_symbolic(each) or any_keras_3.is_weight(each) for each in wanted]
    if not any(is_ours) or any(map(tf.is_symbolic_tensor, wanted)) or not tf.executing_eagerly():
        return call.proceed()
    call.note()
    inputs = [each for each in feeds if is_symbolic(each) or isinstance(each, Phase)]
    with passed_on():
        return Function(inputs, fetches)([feeds[each] for each in inputs])


def _in_session(inputs: Any, outputs: Any, updates: Any) -> Any:
    steps = [each[0].assign(each[1]) if isinstance(each, tuple) else each for each in updates or ()]
    return lambda values: keras_session.get_session().run([outputs, steps], dict(_pairs(inputs, values)))[0]


def _pairs(inputs: Any, values: Any) -> Iterator[Tuple[Any, Any]]:
    if isinstance(inputs, dict):
        for key, each in inputs.items():
            yield from _pairs(each, values[key])
    elif isinstance(inputs, list) and _is_grouped(values):
        yield from zip(leaves(inputs), leaves(values))
    elif isinstance(inputs, (list, tuple)):
        values = values if isinstance(values, (list, tuple)) else [values]
        inputs = inputs if len(inputs) == len(values) else leaves(inputs)
        if len(values) < len(inputs) and isinstance(inputs[-1], Phase):
            inputs = inputs[:-1]
        if len(values) < len(inputs):
            raise ValueError(f"The function takes {len(inputs)} inputs, but was given {len(values)}.")
        for each, value in zip(inputs, values):
            yield from _pairs(each, value)
    else:
        is_wrapped = (
            isinstance(values, list) and len(values) == 1 and np.ndim(values[0]) == len(getattr(inputs, "shape", ()))
        )
        yield inputs, values[0] if is_wrapped else values


def _is_grouped(values: Any) -> bool:
    """Whether they are the lists of inputs, targets and weights, of which a function takes as many as it needs."""
    is_triple = isinstance(values, tuple) and len(values) == 3 and all(isinstance(each, list) for each in values)
    return is_triple and all(each is None or isinstance(each, np.ndarray) for part in values for each in part)


def _as_tensor(tensor: Any, value: Any) -> Any:
    return tf.convert_to_tensor(value if tensor.dtype == "string" else np.asarray(value, tensor.dtype))


def _spec(tensor: Any, value: Any) -> Any:
    fits = value.shape.is_compatible_with(tensor.shape)
    return tf.TensorSpec(tensor.shape if fits else value.shape, value.dtype)
