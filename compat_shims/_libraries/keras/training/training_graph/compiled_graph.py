"""The total loss of a compiled model as a Keras tensor, and the inputs by which `K.function` feeds it."""

from typing import Any, Callable, List, Optional

import keras
import numpy as np

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.compiling import by_output, output_names
from compat_shims._libraries.keras.shared.graph_mode import built_a_graph
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims._libraries.keras.training.training_graph import listed_losses
from compat_shims.toolkit import Change

_KEPT = "compat_shims_compiled_graph"


class _Graph:
    def __init__(self, model: Any) -> None:
        self.loss = internals.compile_loss(model)
        names = output_names(model) or [model.layers[-1].name]
        losses = by_output(model.loss, names, None)
        trained = [(name, output) for name, output, loss in zip(names, model.outputs, losses) if loss is not None]
        self.is_trained = [loss is not None for loss in losses]
        self.targets = [_input(name + "_target", len(output.shape), output.dtype) for name, output in trained]
        # tf.keras made these only once it was given weights.
        weighted = trained if age.current().is_standalone_before("2.4") else []
        self.weights = [_input(name + "_sample_weights", 1, keras.config.floatx()) for name, _ in weighted]
        self.model = model
        self._total: Any = None

    def total(self) -> Any:
        if self._total is None:
            parts = [self.model.outputs, self.targets, self.weights, listed_losses.of_the_input(self.model)]
            self._total = _TotalLoss(self._compute)([each for part in parts for each in part])
        return self._total

    def _compute(self, tensors: List[Any]) -> Any:
        model, remaining = self.model, iter(tensors)
        outputs = [next(remaining) for _ in model.outputs]
        targets = [next(remaining) if is_trained else None for is_trained in self.is_trained]
        weights = [next(remaining) if is_trained and self.weights else None for is_trained in self.is_trained]
        terms = [*remaining, *_of_the_weights(model)]
        if self.targets:
            terms.append(self.loss(_single(targets), _single(outputs), _single(weights) if self.weights else None))
        return sum(map(keras.ops.sum, terms))


def _single(tensors: List[Any]) -> Any:
    return tensors[0] if len(tensors) == 1 else tensors


def _input(name: str, rank: int, dtype: str) -> Any:
    return keras.layers.InputLayer(batch_shape=(None,) * rank, dtype=dtype, name=name).output


def _of_the_weights(model: Any) -> List[Any]:
    graph = internals.functional.get(model) or model
    of_the_input = {id(loss) for layer in internals.all_layers(graph) for loss in internals.losses(layer)}
    return [each for each in model.losses if id(each) not in of_the_input]


class _TotalLoss(keras.layers.Layer):
    def __init__(self, compute: Callable[[List[Any]], Any]) -> None:
        super().__init__(name="total_loss", autocast=False)
        override(self, "compute", compute)
        self.supports_masking = True

    def compute_output_spec(self, tensors: Any) -> Any:
        return keras.KerasTensor((), keras.config.floatx())

    def compute_mask(self, inputs: Any, previous_mask: Any) -> None:
        """A loss has none."""

    def call(self, tensors: Any) -> Any:
        return self.compute(tensors)


def _graph(model: Any) -> _Graph:
    if not (model.compiled and getattr(model, "outputs", None) and built_a_graph(age.current())):
        raise AttributeError(
            "compat_shims: only a compiled model of Keras tensors has a graph of its loss, and only in code for "
            "standalone Keras or TensorFlow's graph mode. Compute the loss under tf.GradientTape."
        )
    graph: Optional[_Graph] = vars(model).get(_KEPT)
    if graph is None or graph.loss is not internals.compile_loss(model):
        graph = vars(model)[_KEPT] = _Graph(model)
    return graph


class _Part:
    """Not a property, since a subclass may have an attribute of the same name."""

    def __init__(self, read: Callable[[Any], Any]) -> None:
        self.read = read

    def __get__(self, model: Any, cls: Any = None) -> Any:
        return self if model is None else self.read(model)


def logged(part: _Part, change: Change) -> _Part:
    def read(model: Any) -> Any:
        value = part.read(model)
        change.note()
        return value

    return _Part(read)


def _standardize_user_data(model: Any, x: Any, y: Any = None, sample_weight: Any = None) -> Any:
    """The arrays for the inputs, the targets and the weights, each as a list."""
    inputs = _arrays(x, [internals.keras_history(each).operation.name for each in model.inputs])
    if y is None:
        return inputs, [], []
    graph = _graph(model)
    names = [each.name[: -len("_target")] for each in graph.targets]
    targets = [each[:, None] if each.ndim == 1 else each for each in _arrays(y, names)]
    if sample_weight is not None:
        return inputs, targets, _arrays(sample_weight, names)
    return inputs, targets, [np.ones(len(each), keras.config.floatx()) if graph.weights else None for each in targets]


def _arrays(data: Any, names: List[str]) -> List[Any]:
    if isinstance(data, dict):
        data = [data[name] for name in names]
    is_listed = isinstance(data, (list, tuple)) and (len(names) > 1 or hasattr(data[0], "shape"))
    return [np.asarray(each) for each in (data if is_listed else [data])]


total_loss = _Part(lambda model: _graph(model).total())
targets = _feed_targets = _Part(lambda model: list(_graph(model).targets))
_feed_sample_weights = _Part(lambda model: list(_graph(model).weights))
sample_weights = _Part(lambda model: list(_graph(model).weights) or [None] * len(model.outputs))
_feed_inputs = _Part(lambda model: list(model.inputs))
_is_compiled = _Part(lambda model: model.compiled)
