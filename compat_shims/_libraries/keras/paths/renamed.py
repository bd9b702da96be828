"""Classes that are still there under another name, base classes among them."""

from compat_shims.shim import Alias, Fallback

_MODEL = "keras.models.Model"
_LAYERS = "keras.src.layers."

# The new names to try, the release that dropped the old ones unless their module dates them, and the old names.
_RENAMED = [
    (_MODEL, None, "engine.Network engine.network.Network engine.topology.Network engine.topology.Container"),
    ("keras.src.models.functional.Functional", None, "engine.functional.Functional models.Functional"),
    ("keras.src.ops.node.Node", None, "engine.base_layer.Node engine.topology.Node engine.node.Node"),
    ("keras.src.losses.losses.LossFunctionWrapper", None, "losses.LossFunctionWrapper"),
    ("keras.layers.Layer", None, "layers.experimental.preprocessing.PreprocessingLayer"),
    (
        f"{_LAYERS}merging.base_merge.Merge {_LAYERS}merging.base_merge._Merge",
        None,
        "layers.merge._Merge layers.merging.base_merge._Merge",
    ),
    (
        f"{_LAYERS}convolutional.base_conv.BaseConv {_LAYERS}convolutional.base_conv.Conv",
        None,
        "layers.convolutional._Conv layers.convolutional.Conv",
    ),
    ("keras.optimizers.Optimizer", None, "optimizer_v2.optimizer_v2.OptimizerV2"),
    ("keras.optimizers.Optimizer", None, "optimizers.optimizer_v2.optimizer_v2.OptimizerV2"),
    ("keras.mixed_precision.set_global_policy", None, "mixed_precision.experimental.set_policy"),
    ("keras.constraints.MaxNorm", "2.13", "constraints.maxnorm"),
    ("keras.constraints.NonNeg", "2.13", "constraints.nonneg"),
    ("keras.constraints.UnitNorm", "2.13", "constraints.unitnorm"),
    ("keras.initializers.Zeros", "2.13", "initializers.zero"),
    ("keras.initializers.Ones", "2.13", "initializers.one"),
    ("keras.initializers.RandomUniform", "3.0", "initializers.uniform"),
    ("keras.initializers.RandomNormal", "3.0", "initializers.normal"),
]

SHIMS = [
    *(Alias("keras." + old, new.split(), removed=removed) for new, removed, names in _RENAMED for old in names.split()),
    Fallback(
        "keras.layers.experimental.SyncBatchNormalization",
        ".keras_utils.layers:SyncBatchNormalization",
        fix="write BatchNormalization(synchronized=True)",
    ),
]
