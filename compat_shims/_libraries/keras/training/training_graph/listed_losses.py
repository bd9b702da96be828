"""A model's `losses` had a tensor for each term that depends on the input. Keras 3 has those only during a call."""

import inspect
import sys
from typing import Any, List

import keras
import tensorflow as tf

from compat_shims._libraries.keras.layers.added_losses.side_outputs import SideOutput
from compat_shims._libraries.keras.shared import age, callers, internals
from compat_shims._libraries.keras.shared.graph_mode import built_a_graph
from compat_shims._libraries.keras.shared.user_objects import is_users, override
from compat_shims._libraries.keras.tensors import evaluation
from compat_shims.toolkit import Change

_TERMS = "compat_shims_added_losses"


def install(change: Change) -> None:
    inherited = keras.Layer.losses

    def losses(model: Any) -> Any:
        listed = inherited.fget(model)
        if callers.is_in_a_library(sys._getframe(1)) or not _is_being_described(model):
            return listed
        terms = of_the_input(model)
        if terms:
            change.note()
        # The last trace has left its own tensors behind.
        return terms + [each for each in listed if not tf.is_symbolic_tensor(each)]

    if "losses" not in vars(keras.Model):
        change.set(keras.Model, "losses", property(losses, doc=inherited.__doc__))


def _is_being_described(model: Any) -> bool:
    """As opposed to run, in which case Keras has the values."""
    if not tf.executing_eagerly() or not isinstance(internals.functional.get(model) or model, keras.Function):
        return False
    held = (loss for layer in internals.all_layers(model) for loss in internals.losses(layer))
    return all(map(tf.is_symbolic_tensor, held)) and built_a_graph(age.current())


def of_the_input(model: Any) -> List[Any]:
    """The Keras tensors of the losses that a model's layers add as they run."""
    graph = internals.functional.get(model) or model
    terms: List[Any] = []
    for node in evaluation.nodes_behind([*graph.outputs, *vars(graph).get("_side_outputs", ())]):
        if isinstance(node.operation, keras.Layer) and any(map(_may_add_losses, internals.all_layers(node.operation))):
            if _TERMS not in vars(node):
                vars(node)[_TERMS] = _AddedLosses(node).connect()
            terms += vars(node)[_TERMS]
    return terms


def _may_add_losses(layer: Any) -> bool:
    if isinstance(layer, SideOutput):
        return layer.metric_name is None
    methods = (each for cls in type(layer).__mro__ if is_users(cls) for each in vars(cls).values())
    codes = (inspect.unwrap(each).__code__ for each in methods if inspect.isfunction(each))
    return layer.activity_regularizer is not None or any("add_loss" in code.co_names for code in codes)


class _AddedLosses(keras.layers.Layer):
    """Repeats one call of a layer, and gives the losses that it adds in place of its outputs."""

    def __init__(self, node: Any) -> None:
        super().__init__(name=node.operation.name + "_losses", autocast=False)
        override(self, "node", node)
        self.supports_masking = True

    def connect(self) -> List[Any]:
        specs = [tf.TensorSpec(each.shape, each.dtype) for each in self.node.input_tensors]
        traced = tf.function(self.__call__, autograph=False).get_concrete_function(specs).structured_outputs
        override(self, "specs", [(each.shape.as_list(), each.dtype.name) for each in traced])
        return list(self(list(self.node.input_tensors))) if traced else []

    def compute_output_spec(self, tensors: Any) -> Any:
        return [keras.KerasTensor(shape, dtype) for shape, dtype in self.specs]

    def compute_mask(self, inputs: Any, previous_mask: Any) -> None:
        """A loss has none."""

    def call(self, tensors: Any) -> Any:
        lists = [internals.losses(layer) for layer in internals.all_layers(self.node.operation)]
        lengths = list(map(len, lists))
        args, kwargs = self.node.arguments.fill_in(dict(zip(map(id, self.node.input_tensors), tensors)))
        self.node.operation(*args, **kwargs)
        added = []
        for listed, length in zip(lists, lengths):
            added += listed[length:]
            del listed[length:]
        return added
