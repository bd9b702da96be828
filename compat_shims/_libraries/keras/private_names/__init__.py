"""Private names of Keras 2.6 to 2.15 that libraries used all the same, and `tf.keras.__internal__`."""

from typing import Any

from compat_shims.shim import Alias, Explain, Fallback, Namespace, Patch

_STALE = "tensorflow.python.keras."
_LAYERS = "keras.src.layers."
_FIX = "copy what you need of it into your project"

# By old module, without `keras.` or `keras.src.`: the module that has them now, and `name` or `old=new` for each.
_MOVED = [
    ("__internal__", "keras", "KerasTensor"),
    ("__internal__", "keras.config", "enable_unsafe_deserialization"),
    ("__internal__.backend", _STALE + "backend", "track_variable initialize_variables=_initialize_variables"),
    ("__internal__.losses", "keras.src.losses.losses", "LossFunctionWrapper"),
    ("__internal__.losses", _STALE + "utils.losses_utils", "compute_weighted_loss"),
    ("backend", _STALE + "backend", "_current_graph"),
    ("engine.base_preprocessing_layer", "keras.layers", "PreprocessingLayer=Layer"),
    ("engine.data_adapter", "keras.src.trainers.data_adapters.array_slicing", "train_validation_split"),
    ("engine.functional_utils", "keras.src.models.functional", "is_input_keras_tensor clone_graph_nodes"),
    ("engine.input_spec", "keras.src.layers.input_spec", "assert_input_compatibility"),
    ("engine.node", "keras.src.ops.node", "KerasHistory"),
    ("engine.training", _STALE + "engine.training", "reduce_per_replica concat"),
    ("engine.training_utils", _STALE + "engine.training_utils", "list_to_tuple"),
    ("layers.convolutional.base_conv", _LAYERS + "convolutional.base_conv", "Conv=BaseConv"),
    (
        "layers.convolutional.base_depthwise_conv",
        _LAYERS + "convolutional.base_depthwise_conv",
        "DepthwiseConv=BaseDepthwiseConv",
    ),
    (
        "layers.convolutional.base_separable_conv",
        _LAYERS + "convolutional.base_separable_conv",
        "SeparableConv=BaseSeparableConv",
    ),
    ("layers.normalization.batch_normalization", "keras.layers", "BatchNormalizationBase=BatchNormalization"),
    ("layers.normalization.batch_normalization", "keras.layers.experimental", "SyncBatchNormalization"),
    *((f"layers.pooling.base_pooling{rank}d", "keras.layers.pooling", f"Pooling{rank}D") for rank in "123"),
    *(
        (f"layers.pooling.base_global_pooling{rank}d", "keras.layers.pooling", f"GlobalPooling{rank}D")
        for rank in "123"
    ),
    (
        "layers.rnn.rnn_utils",
        _STALE + "layers.recurrent",
        "generate_zero_filled_state=_generate_zero_filled_state is_multiple_state=_is_multiple_state "
        "generate_zero_filled_state_for_cell=_generate_zero_filled_state_for_cell",
    ),
    ("mixed_precision.policy", "keras.dtype_policies", "get_policy=get serialize deserialize"),
    ("optimizers.legacy.optimizer_v2", "keras.optimizers", "OptimizerV2=Optimizer"),
    ("optimizers.utils", _STALE + "optimizer_v2.utils", "all_reduce_sum_gradients filter_empty_gradients"),
    *(
        (
            module,
            "keras.src.legacy.saving.legacy_h5_format",
            "load_attributes_from_hdf5_group save_attributes_to_hdf5_group",
        )
        for module in ("saving.hdf5_format", "saving.legacy.hdf5_format")
    ),
    ("utils.layer_utils", _STALE + "utils.layer_utils", "validate_string_arg cached_per_instance"),
]
# The old modules, our file, and the names in it.
_OURS = [
    ("__internal__.layers engine.base_layer", "random_layers", "BaseRandomLayer"),
    ("backend", "random_layers", "RandomGenerator"),
    ("__internal__.layers layers.attention.base_dense_attention layers.dense_attention", "bases", "BaseDenseAttention"),
    ("__internal__ engine.keras_tensor", "bases", "SparseKerasTensor RaggedKerasTensor"),
    ("__internal__.optimizers optimizers", "helpers", "convert_to_legacy_optimizer"),
    ("engine.base_layer_utils", "helpers", "call_context"),
    ("metrics metrics.base_metric", "helpers", "clone_metric clone_metrics"),
    ("utils.losses_utils", "helpers", "get_mask"),
    ("utils.tf_utils", "helpers", "validate_axis"),
]
# These drive machinery that Keras 3 does not have.
_GONE = """apply_name_scope_on_model_declaration utils.get_data_handler utils.register_symbolic_tensor_type
    models.clone_and_build_model models.in_place_subclassed_model_state_restoration""".split()
_COMMON: Any = {"removed": "3.0", "only_on": ">=3", "dates_code": False}


SHIMS = [
    *(
        Alias(f"keras.{old}.{name.partition('=')[0]}", f"{new}.{name.rpartition('=')[2]}", **_COMMON)
        for old, new, names in _MOVED
        for name in names.split()
    ),
    *(
        Fallback(f"keras.{module}.{name}", f"{__name__}.{file}:{name}", fix=_FIX, **_COMMON)
        for modules, file, names in _OURS
        for module in modules.split()
        for name in names.split()
    ),
    *(
        Explain("keras.__internal__." + name, reason="Keras 3 has nothing like it.", fix="install tf-keras", **_COMMON)
        for name in _GONE
    ),
    Namespace("keras.__internal__", removed="3.0", only_on=">=3", fix="use Keras's public names"),
    Alias("tf.keras.__version__", "keras.__version__", library="keras", dates_code=False),
    Patch(
        "keras.src.lost_names",
        f"{__name__}.kept_modules:watch",
        per_file=True,
        mentioning="src",
        versions=">=3",
        reason="This module of Keras 2.13 to 2.15 is still there, but without that name.",
        fix="import it from a public module",
    ),
]
