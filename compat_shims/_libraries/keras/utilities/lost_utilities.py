"""Small functions of `keras.utils` and its old submodules."""

import inspect
from typing import Any, Optional, Sequence

import numpy as np

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.data_formats import normalize_data_format
from compat_shims.toolkit import require, resolve


def categorical_probas_to_classes(p: Any) -> Any:
    return np.argmax(p, axis=1)


def probas_to_classes(y_pred: Any) -> Any:
    y_pred = np.asarray(y_pred)
    if y_pred.ndim > 1 and y_pred.shape[1] > 1:
        return categorical_probas_to_classes(y_pred)
    return (y_pred.ravel() > 0.5).astype(int)


def accuracy(p: Any, y: Any) -> Any:
    return np.mean([guess == truth for guess, truth in zip(p, y)])


def to_ordinal(y: Any, num_classes: Optional[int] = None, dtype: str = "float32") -> Any:
    labels = np.asarray(y, dtype=int)
    if labels.ndim > 1 and labels.shape[-1] == 1:
        labels = labels[..., 0]
    return (labels[..., None] > np.arange((num_classes or labels.max() + 1) - 1)).astype(dtype)


def warmstart_embedding_matrix(
    base_vocabulary: Any, new_vocabulary: Any, base_embeddings: Any, new_embeddings_initializer: Any = "uniform"
) -> Any:
    known, words = {word: row for row, word in enumerate(_words(base_vocabulary))}, _words(new_vocabulary)
    old = np.asarray(base_embeddings)
    new = np.array(resolve("keras.initializers.get")(new_embeddings_initializer)((len(words), old.shape[1]), old.dtype))
    for row, word in enumerate(words):
        if word in known:
            new[row] = old[known[word]]
    return resolve("keras.ops.convert_to_tensor")(new)


def _words(vocabulary: Any) -> Any:
    if not isinstance(vocabulary, str):
        return np.asarray(vocabulary).tolist()
    with open(vocabulary, encoding="utf-8") as file:
        return file.read().splitlines()


def print_summary(model: Any, *args: Any, **kwargs: Any) -> None:
    model.summary(*args, **kwargs)


def count_params(weights: Any) -> int:
    distinct = {id(weight): weight for weight in weights}
    return sum(int(np.prod(tuple(weight.shape))) for weight in distinct.values())


def unpack_singleton(x: Any) -> Any:
    return x[0] if len(x) == 1 else x


def object_list_uid(object_list: Any) -> str:
    objects = object_list if isinstance(object_list, list) else [object_list]
    return ", ".join(str(id(each)) for each in objects)


def transpose_shape(shape: Any, target_format: str, spatial_axes: Sequence[int]) -> Any:
    if normalize_data_format(target_format) == "channels_last":
        return shape
    return type(shape)([*shape[: spatial_axes[0]], shape[-1], *(shape[axis] for axis in spatial_axes)])


def convert_kernel(kernel: Any) -> Any:
    """Theano convolved where TensorFlow correlates, so their kernels mirror each other."""
    kernel = np.asarray(kernel)
    if not 3 <= kernel.ndim <= 5:
        raise ValueError(f"Invalid kernel shape: {kernel.shape}")
    return kernel[(slice(None, None, -1),) * (kernel.ndim - 2)].copy()


def convert_all_kernels_in_model(model: Any) -> None:
    for layer in model.layers:
        if type(layer).__name__ in ("Conv1D", "Conv2D", "Conv3D", "Conv2DTranspose"):
            kernel, *others = layer.get_weights()
            layer.set_weights([convert_kernel(kernel), *others])


def convert_dense_weights_data_format(
    dense: Any, previous_feature_map_shape: Sequence[int], target_data_format: str = "channels_first"
) -> None:
    """For a Dense layer after Flatten. The shape is that of the feature map in the target format."""
    kernel, *others = dense.get_weights()
    first, second, third = previous_feature_map_shape
    if normalize_data_format(target_data_format) == "channels_first":
        rows = np.moveaxis(kernel.reshape(second, third, first, -1), 2, 0)
    else:
        rows = np.moveaxis(kernel.reshape(third, first, second, -1), 0, 2)
    dense.set_weights([rows.reshape(kernel.shape), *others])


def _compute_fans(shape: Sequence[int], data_format: str = "channels_last") -> Any:
    """How many inputs and outputs each unit of a weight has. Custom initializers scale by these."""
    sizes = tuple(shape)
    if len(sizes) == 2:
        return sizes
    if not 3 <= len(sizes) <= 5:
        return (np.sqrt(np.prod(sizes)),) * 2
    *window, inputs, outputs = sizes if normalize_data_format(data_format) == "channels_last" else sizes[::-1]
    return inputs * np.prod(window), outputs * np.prod(window)


def cosine_proximity(y_true: Any, y_pred: Any, axis: int = -1) -> Any:
    """Until 2.3 the metric was the loss, which is the negative cosine."""
    loss = inspect.unwrap(resolve("keras.losses.cosine_similarity"))(y_true, y_pred, axis)
    return loss if age.current().is_standalone_before("2.3", "The sign of metrics.cosine_proximity") else -loss


def deconv_length(
    dim_size: Any, stride_size: int, kernel_size: int, padding: str, output_padding: Any = None, dilation: int = 1
) -> Any:
    length = resolve("tensorflow.python.keras.utils.conv_utils.deconv_output_length")
    return length(dim_size, kernel_size, padding, output_padding, stride_size, dilation)


class HDF5Matrix(np.ndarray):
    def __new__(
        cls, datapath: str, dataset: str, start: int = 0, end: Optional[int] = None, normalizer: Any = None
    ) -> Any:
        with require("h5py").File(datapath, "r") as file:
            rows = file[dataset][start:end]
        return np.asarray(normalizer(rows) if normalizer else rows)


def multi_gpu_model(model: Any, gpus: Any = None, cpu_merge: bool = True, cpu_relocation: bool = False) -> Any:
    """Programs count on the ValueError to fall back to one device."""
    present = len(resolve("tensorflow.config.list_logical_devices")("GPU"))
    wanted = len(gpus) if isinstance(gpus, (list, tuple)) else gpus or present
    if not 2 <= wanted <= present:
        raise ValueError(f"multi_gpu_model needs at least 2 GPUs; {wanted} were asked for and {present} are here.")
    return model
