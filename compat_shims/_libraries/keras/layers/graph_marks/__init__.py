"""What old Keras wrote on its tensors and models about the graph, and programs and libraries read there."""

import sys
from typing import Any, List

from compat_shims._libraries.keras.shared import internals
from compat_shims.shim import Fallback, Patch
from compat_shims.toolkit import Change, is_needed

_TENSOR_OF_KERAS_2 = ("keras.src.engine.keras_tensor.KerasTensor", "keras.engine.keras_tensor.KerasTensor")
_PHASE = f"{__name__}.phase_use:"
_FEED_IT = "always pass training="


class _Mark:
    """Not a property, since a layer could assign it."""

    def __get__(self, tensor: Any, cls: Any = None) -> Any:
        return self if tensor is None else _shape_of(tensor)


class _MarkOnTensorFlow:
    """No Fallback, which would ask `Tensor.__getattr__` first, and that asks the class again."""

    def __init__(self, change: Change) -> None:
        self.change = change

    def __get__(self, tensor: Any, cls: Any = None) -> Any:
        frame = sys._getframe(1)
        if (
            tensor is None
            or frame.f_globals.get("__name__", "").startswith("tensorflow.")
            or not is_needed(frame, "keras")
        ):
            raise AttributeError(f"{cls.__name__!r} object has no attribute '_keras_shape'")
        self.change.note()
        return _shape_of(tensor)


def _shape_of(tensor: Any) -> Any:
    if getattr(tensor.shape, "rank", 0) is None:
        return None
    return tuple(tensor.shape.as_list() if hasattr(tensor.shape, "rank") else tensor.shape)


def mark_tensorflow_tensors(change: Change) -> None:
    """These are what a layer's `call`, a Lambda's function and a loss are given."""
    tf = sys.modules.get("tensorflow")
    for owner in (tf.Tensor, tf.Variable) if tf else ():
        if "_keras_shape" not in vars(owner):
            change.set(owner, "_keras_shape", _MarkOnTensorFlow(change))


def _makers(tensors: Any) -> List[Any]:
    return [internals.keras_history(tensor)[0] for tensor in tensors]


def _masks(tensors: Any) -> List[Any]:
    return [internals.keras_mask.get(tensor) for tensor in tensors]


def _members(owners: Any, name: str, use: Any, removed: str, fix: str) -> List[Fallback]:
    return [
        Fallback(f"{owner}.{name}", use, removed=removed, fix=fix, library="keras", dates_code=False)
        for owner in owners
    ]


_MODEL, _NODE = ["keras.Model"], ["keras.src.ops.node.Node"]
_COMPUTE_MASK = "call layer.compute_mask"
_FOLLOW = "follow layer.input and layer.output"

SHIMS = [
    Patch(
        "keras.tensor_shapes._keras_shape",
        mark_tensorflow_tensors,
        mentioning="_keras_shape",
        per_file=True,
        versions=">=2.6",
        reason="Standalone Keras wrote each tensor's shape on it.",
        fix="write tuple(x.shape)",
    ),
    # Keras 3's own tensor has this from `tensors`.
    *_members((*_TENSOR_OF_KERAS_2, "keras.Variable"), "_keras_shape", _Mark(), "2.4", "write tuple(x.shape)"),
    *_members(
        ["keras.src.ops.node.KerasHistory"], "layer", property(lambda history: history[0]), "3.0", "write .operation"
    ),
    *_members(_NODE, "layer", property(lambda node: node.operation), "3.0", "write .operation"),
    *_members(_NODE, "keras_inputs", property(lambda node: node.input_tensors), "3.0", "write .input_tensors"),
    *_members(_NODE, "input_masks", property(lambda node: _masks(node.input_tensors)), "2.4", _COMPUTE_MASK),
    *_members(_NODE, "output_masks", property(lambda node: _masks(node.outputs)), "2.4", _COMPUTE_MASK),
    *_members(_MODEL, "_input_layers", property(lambda model: _makers(model.inputs)), "3.0", _FOLLOW),
    *_members(_MODEL, "_output_layers", property(lambda model: _makers(model.outputs)), "3.0", _FOLLOW),
    *_members(_MODEL, "input_layers", property(lambda model: _makers(model.inputs)), "2.2", _FOLLOW),
    *_members(_MODEL, "output_layers", property(lambda model: _makers(model.outputs)), "2.2", _FOLLOW),
    *_members(_MODEL, "uses_learning_phase", _PHASE + "of_model", "2.4", _FEED_IT),
    *_members(
        ("keras.KerasTensor", *_TENSOR_OF_KERAS_2), "_uses_learning_phase", _PHASE + "of_tensor", "2.4", _FEED_IT
    ),
]
