"""How the arrays that old Keras saved for a layer map onto its weights today."""

from typing import Any, Dict, List, Tuple

import keras
import numpy as np

from compat_shims._libraries.keras.applications import OLD_LAYER_NAMES
from compat_shims._libraries.keras.files import hdf5
from compat_shims._libraries.keras.shared.saved_layers import is_from_cudnn
from compat_shims.toolkit import run_steps

_CONVOLUTIONS = ("Conv1D", "Conv2D", "Conv3D", "Conv2DTranspose", "ConvLSTM2D")


def converted(layer: Any, saved: List[Tuple[str, Any]], is_keras_1: bool, is_theano: bool) -> List[Any]:
    """The arrays for `hdf5.in_saved_order(layer)`. Those that need no change are returned themselves."""
    arrays = [array for _, array in saved]
    if isinstance(layer, keras.layers.Bidirectional):
        half = len(saved) // 2
        return [
            *converted(layer.forward_layer, saved[:half], is_keras_1, is_theano),
            *converted(layer.backward_layer, saved[half:], is_keras_1, is_theano),
        ]
    if isinstance(layer, keras.layers.TimeDistributed):
        return converted(layer.layer, saved, is_keras_1, is_theano)
    if isinstance(layer, keras.Model):
        return _nested(layer, saved, is_keras_1, is_theano)
    kinds = {cls.__name__ for cls in type(layer).__mro__}
    if is_keras_1 and arrays:
        arrays = _from_keras_1(layer, kinds, arrays)
    if is_theano and arrays and not kinds.isdisjoint(_CONVOLUTIONS):
        # Theano convolves where TensorFlow correlates.
        for index in range(2 if "ConvLSTM2D" in kinds else 1):
            arrays[index] = np.flip(arrays[index], tuple(range(len(arrays[index].shape) - 2)))
    if is_from_cudnn(layer, arrays):
        kernel, recurrent, bias = map(np.asarray, arrays)
        gates = kernel.shape[1] // layer.units
        kernel = np.hstack([gate.reshape(gate.shape[::-1]).T for gate in np.hsplit(kernel, gates)])
        recurrent = np.hstack([gate.T for gate in np.hsplit(recurrent, gates)])
        halves = bias.reshape(2, -1)
        return [kernel, recurrent, halves if "GRU" in kinds else halves.sum(axis=0)]
    return arrays


def with_kernel_reshaped(layer: Any, arrays: List[Any]) -> List[Any]:
    """For `reshape=True`, by which a convolution took the kernel of a Dense layer."""
    if not arrays or type(layer).__name__ not in _CONVOLUTIONS:
        return arrays
    shape = tuple(layer.weights[0].shape)
    return [np.reshape(arrays[0], shape), *arrays[1:]] if arrays[0].size == np.prod(shape) else arrays


def preprocess_weights_for_loading(
    layer: Any, weights: Any, original_keras_version: Any = None, original_backend: Any = None, reshape: bool = False
) -> List[Any]:
    unnamed = [("", np.asarray(each)) for each in weights]
    arrays = converted(layer, unnamed, original_keras_version == "1", original_backend == "theano")
    return with_kernel_reshaped(layer, arrays) if reshape else arrays


def _from_keras_1(layer: Any, kinds: Any, arrays: List[Any]) -> List[Any]:
    if len(arrays) in (9, 12) and not kinds.isdisjoint(("GRU", "LSTM", "ConvLSTM2D")):
        # One kernel, recurrent kernel and bias for each gate, with the LSTM's candidate before its forget gate.
        gates = (0, 1, 2) if len(arrays) == 9 else (0, 2, 1, 3)
        arrays = [np.concatenate([arrays[3 * gate + part] for gate in gates], axis=-1) for part in range(3)]
    if kinds.isdisjoint(_CONVOLUTIONS):
        return arrays
    kernel = np.asarray(arrays[0])
    if "Conv1D" in kinds:
        if kernel.shape[:2] != (layer.kernel_size[0], 1) or kernel.shape[3] != layer.filters:
            kernel = kernel.transpose(2, 3, 1, 0)
        kernel = kernel[:, 0]
    elif layer.data_format == "channels_first" and "ConvLSTM2D" in kinds:
        kernels = [np.moveaxis(each, (0, 1), (-1, -2)) for each in arrays[:2]]
        is_saved_last = kernel.shape == tuple(layer.weights[0].shape)
        return arrays if is_saved_last else [*kernels, *arrays[2:]]
    elif layer.data_format == "channels_first":
        kernel = np.moveaxis(kernel, (0, 1), (-1, -2))
    return [np.swapaxes(kernel, -1, -2) if "Conv2DTranspose" in kinds else kernel, *arrays[1:]]


def _nested(model: Any, saved: List[Tuple[str, Any]], is_keras_1: bool, is_theano: bool) -> List[Any]:
    """Trainable weights were saved first, so the order depends on what was frozen at the time."""
    weights = hdf5.in_saved_order(model)
    if len(weights) != len(saved):
        return [array for _, array in saved]
    order = _order_by_owner(model, weights, saved) or _order_by_kind(weights, saved)
    entries = {id(weight): saved[index] for weight, index in zip(weights, order)}
    arrays = {key: array for key, (_, array) in entries.items()}
    for layer in model.layers:
        own = hdf5.in_saved_order(layer)
        if not isinstance(layer, keras.Model) or is_theano or is_keras_1:
            values = converted(layer, [entries[id(weight)] for weight in own], is_keras_1, is_theano)
            arrays.update(zip(map(id, own), values))
    return [arrays[id(weight)] for weight in weights]


def _order_by_owner(model: Any, weights: List[Any], saved: List[Tuple[str, Any]]) -> List[int]:
    """Only where the file has exactly this model's layer names and shapes."""
    owners = [name.split("/")[0] for name, _ in saved]
    renamed: Dict[str, str] = {}
    run_steps(OLD_LAYER_NAMES, model, owners, None, renamed)
    owners = [renamed.get(owner, owner) for owner in owners]
    layers = [layer for layer in model.layers if layer.weights]
    if sorted(owners) != sorted(layer.name for layer in layers for _ in layer.weights):
        return []
    index: Dict[int, int] = {}
    for layer in layers:
        places = [place for place, owner in enumerate(owners) if owner == layer.name]
        index.update(zip(map(id, hdf5.in_saved_order(layer)), places))
    order = [index.get(id(weight), -1) for weight in weights]
    fits = all(tuple(weight.shape) == tuple(saved[place][1].shape) for weight, place in zip(weights, order))
    return order if fits and -1 not in order else []


def _order_by_kind(weights: List[Any], saved: List[Tuple[str, Any]]) -> List[int]:
    is_statistic = ["moving_" in name.rpartition("/")[2] for name, _ in saved]
    wanted = ["moving_" in weight.name for weight in weights]
    if sorted(is_statistic) != sorted(wanted):
        return list(range(len(saved)))
    places = {kind: iter([at for at, each in enumerate(is_statistic) if each is kind]) for kind in (False, True)}
    return [next(places[kind]) for kind in wanted]
