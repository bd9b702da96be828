"""Helper functions and classes that have no counterpart in today's Keras."""

from typing import Any, List

from compat_shims.shim import Alias, Fallback, Namespace

_STALE = "tensorflow.python.keras.utils."
_LEGACY_IMAGE = "keras.src.legacy.preprocessing.image."


def _ours(modules: str, names: str, file: str, **common: Any) -> List[Fallback]:
    common.setdefault("dates_code", False)
    return [
        Fallback(f"keras.{module}.{name}", f".keras_utils.{file}:{name}", **common)
        for module in modules.split()
        for name in names.split()
    ]


SHIMS = [
    *_ours("utils.np_utils", "accuracy probas_to_classes categorical_probas_to_classes", "helpers", removed="2.0"),
    *_ours("utils", "to_ordinal", "helpers", removed="3.0", dates_code=True),
    *_ours("utils utils.layer_utils", "print_summary", "helpers", fix="call model.summary()"),
    *_ours("utils", "warmstart_embedding_matrix", "helpers", removed="3.0", dates_code=True),
    *_ours("utils.layer_utils", "count_params", "helpers"),
    *_ours("utils.generic_utils", "unpack_singleton transpose_shape object_list_uid", "helpers"),
    *_ours("utils.conv_utils", "normalize_data_format convert_kernel deconv_length", "helpers"),
    *_ours("preprocessing.image", "list_pictures apply_transform", "images"),
    *_ours(
        "utils utils.io_utils",
        "HDF5Matrix",
        "helpers",
        fidelity="approximate",
        reason="The rows are read into memory at once.",
        fix="read the dataset with h5py",
    ),
    *_ours(
        "utils utils.multi_gpu_utils utils.training_utils",
        "multi_gpu_model",
        "helpers",
        fidelity="approximate",
        reason="The model runs on one GPU, so batch normalization sees whole batches.",
        fix="build the model under tf.distribute.MirroredStrategy",
    ),
    Alias("keras.utils.visualize_util.plot", "keras.utils.plot_model", removed="2.0"),
    Alias("keras.engine.data_adapter.expand_1d", "tensorflow.python.keras.engine.data_adapter.expand_1d"),
    Alias("keras.datasets.cifar", "keras.src.datasets.cifar", removed="2.13"),
    *(
        Alias("keras.utils." + name, _STALE + "data_utils." + name, removed="3.0")
        for name in ("SequenceEnqueuer", "OrderedEnqueuer", "GeneratorEnqueuer")
    ),
    *(
        Alias("keras.preprocessing.image." + name, _LEGACY_IMAGE + name, dates_code=False)
        for name in ("DataFrameIterator", "flip_axis", "transform_matrix_offset_center")
    ),
    Namespace(
        "keras.legacy.interfaces",
        ".keras_utils.interfaces",
        removed="2.4",
        fidelity="approximate",
        reason="Its decorators rename Keras 1 keywords only where the caller lists them; others raise TypeError.",
        fix="remove the decorators",
    ),
]
