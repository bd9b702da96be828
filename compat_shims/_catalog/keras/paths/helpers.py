"""Helper functions and classes that have no counterpart in today's Keras."""

from typing import Any, List

from compat_shims._entries import Namespace
from compat_shims.shim import Alias, Explain, Fallback

_STALE = "tensorflow.python.keras.utils."
_LEGACY_IMAGE = "keras.src.legacy.preprocessing.image."


def _ours(modules: str, names: str, file: str, **common: Any) -> List[Fallback]:
    common.setdefault("_dates_code", False)
    return [
        Fallback(f"keras.{module}.{name}", f".keras_utils.{file}:{name}", **common)
        for module in modules.split()
        for name in names.split()
    ]


SHIMS = [
    *_ours("utils.np_utils", "accuracy probas_to_classes categorical_probas_to_classes", "helpers", removed="2.0"),
    *_ours("utils", "to_ordinal", "helpers", removed="3.0", _dates_code=True),
    *_ours("utils utils.layer_utils", "print_summary", "helpers", fix="call model.summary()"),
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
    Alias("keras.datasets.cifar", "keras.src.datasets.cifar", removed="2.13"),
    *(
        Alias("keras.utils." + name, _STALE + "data_utils." + name, removed="3.0")
        for name in ("SequenceEnqueuer", "OrderedEnqueuer", "GeneratorEnqueuer")
    ),
    *(
        Alias("keras.preprocessing.image." + name, _LEGACY_IMAGE + name, _dates_code=False)
        for name in ("DataFrameIterator", "flip_axis", "transform_matrix_offset_center")
    ),
    Alias("keras.layers.experimental.preprocessing.PreprocessingLayer", "keras.layers.Layer", removed="3.0"),
    Fallback("keras.layers.experimental.SyncBatchNormalization", ".keras_utils.layers:SyncBatchNormalization"),
    *(
        Alias(f"keras.{name}", "keras.models.Model", _dates_code=False)
        for name in ("engine.Network", "engine.network.Network", "engine.topology.Network", "engine.topology.Container")
    ),
    *(
        Alias(f"keras.{name}", f"keras.src.{target}", _dates_code=False)
        for name, target in [
            ("engine.functional.Functional", "models.functional.Functional"),
            ("models.Functional", "models.functional.Functional"),
            ("losses.LossFunctionWrapper", "losses.losses.LossFunctionWrapper"),
            ("engine.base_layer.Node", "ops.node.Node"),
            ("engine.topology.Node", "ops.node.Node"),
            ("engine.node.Node", "ops.node.Node"),
        ]
    ),
    Namespace(
        "keras.legacy.interfaces",
        ".keras_utils.interfaces",
        removed="2.4",
        fidelity="approximate",
        reason="Its decorators rename Keras 1 keywords only where the caller lists them; others raise TypeError.",
        fix="remove the decorators",
    ),
    *(
        Explain(
            "keras." + name,
            reason="Keras 3 does not have this model.",
            fix="pip install tf-keras, and set TF_USE_LEGACY_KERAS=1",
            removed="3.0",
        )
        for name in (
            "applications.regnet",
            "applications.resnet_rs",
            "experimental.LinearModel",
            "experimental.WideDeepModel",
        )
    ),
]
