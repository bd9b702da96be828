"""keras.utils and keras.datasets, and the helper modules of Keras 1: what they lost or changed."""

import os
from typing import Any, List

from compat_shims.shim import Adapt, Alias, Copyable, Fallback, Namespace
from compat_shims.toolkit import Call, resolve

_STALE = "tensorflow.python.keras.utils."


def _to_categorical(call: Call) -> Any:
    dtype = call.args[2] if len(call.args) > 2 else call.kwargs.pop("dtype", None)
    call.args = call.args[:2]
    result = call.proceed()
    if not hasattr(result, "astype") or (dtype is None and not call.era().precedes("3.0")):
        return result if dtype is None else resolve("keras.ops.cast")(result, dtype)
    call.note()
    return result.astype(dtype or "float32")


def _get_file(call: Call) -> Any:
    import inspect

    given = inspect.signature(call.function).bind(*call.args, **call.kwargs).arguments
    untar, extract = given.pop("untar", False), given.pop("extract", False)
    if not (untar or extract) or not call.era().precedes("3.6"):
        return call.proceed()
    call.note()
    if untar:
        name = given.get("fname") or os.path.basename(given["origin"].partition("?")[0])
        given["fname"] = name if name.endswith(".tar.gz") else name + ".tar.gz"
    call.args, call.kwargs = (), dict(given)
    archive = call.proceed()
    result = archive[: -len(".tar.gz")] if untar else archive
    if not (untar and os.path.exists(result)):
        unpack = resolve("keras.src.utils.file_utils.extract_archive")
        unpack(archive, os.path.dirname(archive), "tar" if untar else given.get("archive_format", "auto"))
    return result


def _ours(modules: str, names: str, file: str = "lost_utilities", **common: Any) -> List[Fallback]:
    common.setdefault("dates_code", False)
    return [
        Fallback(f"keras.{module}.{name}", f"{__name__}.{file}:{name}", **common)
        for module in modules.split()
        for name in names.split()
    ]


SHIMS = [
    Adapt(
        "keras.utils.to_categorical",
        _to_categorical,
        renamed={"y": "x", "nb_classes": "num_classes"},
        changed="3.0",
        reason="to_categorical took a dtype, which was float32 by default; it now gives float64.",
        fix='call .astype("float32") on the result',
        keywords=["dtype"],
        symptom="to_categorical() got an unexpected keyword argument 'dtype'",
    ),
    Adapt(
        "keras.utils.get_file",
        _get_file,
        changed="3.6",
        reason="get_file unpacked an archive beside itself, and with extract=True returned the archive's path.",
        fix="use the folder that get_file now returns",
        keywords=["extract", "untar"],
        silent=True,
        for_old_code=True,
    ),
    *(
        Adapt(f"keras.datasets.{name}.load_data", renamed={"nb_words": "num_words"}, changed="3.0", silent=True)
        for name in ("imdb", "reuters")
    ),
    *_ours("utils.np_utils", "accuracy probas_to_classes categorical_probas_to_classes", removed="2.0"),
    *_ours("utils", "to_ordinal", removed="3.0", dates_code=True),
    *_ours("utils utils.layer_utils", "print_summary", fix="call model.summary()"),
    *_ours("utils", "warmstart_embedding_matrix", removed="3.0", dates_code=True),
    *_ours("utils.layer_utils", "count_params"),
    *_ours("utils utils.layer_utils", "convert_all_kernels_in_model", removed="2.6"),
    *_ours("utils.layer_utils", "convert_dense_weights_data_format"),
    *_ours("initializers", "_compute_fans", removed="2.4", fix="work the fans out from the shape"),
    *_ours(
        "engine.training engine.training_utils",
        "make_batches batch_shuffle weighted_masked_objective",
        "training_helpers",
        removed="2.4",
    ),
    # Their names until Keras 2.2.
    *(
        Fallback(f"keras.engine.training._{name}", f"{__name__}.training_helpers:{name}", removed="2.2")
        for name in ("make_batches", "batch_shuffle", "weighted_masked_objective")
    ),
    Alias("keras.engine.training._slice_arrays", _STALE + "generic_utils.slice_arrays", removed="2.2"),
    *_ours("metrics", "cosine_proximity", removed="2.4", fix="use keras.metrics.CosineSimilarity, and mind the sign"),
    *_ours("utils.generic_utils", "unpack_singleton transpose_shape object_list_uid"),
    *_ours("utils.conv_utils", "normalize_data_format convert_kernel deconv_length"),
    *_ours(
        "utils utils.io_utils",
        "HDF5Matrix",
        fidelity="approximate",
        reason="The rows are read into memory at once.",
        fix="read the dataset with h5py",
    ),
    *_ours(
        "utils utils.multi_gpu_utils utils.training_utils",
        "multi_gpu_model",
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
    Namespace(
        "keras.legacy.interfaces",
        f"{__name__}.legacy_interfaces:",
        removed="2.4",
        fidelity="approximate",
        reason="Its decorators rename Keras 1 keywords only where the caller lists them; others raise TypeError.",
        fix="remove the decorators",
    ),
    Namespace(
        "keras.initializations",
        f"{__name__}.initializations:",
        removed="2.0",
        fidelity="approximate",
        reason="The distributions are Keras 1's, but a seed gives other values.",
        fix="use keras.initializers, with add_weight()",
    ),
    Copyable(__name__),
]
