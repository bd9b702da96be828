"""The options of Keras 3's built-in classes, as the installed ones take them."""

import inspect
from typing import Any, Dict, Set

from compat_shims._libraries.keras.newer_files.refusals import Inexpressible
from compat_shims.toolkit import is_running

PACKAGES = ("keras", "tf_keras", "tensorflow", "tensorflow_core")
# What Keras 2 lacks, with the values at which it asks for nothing.
_DEFAULTS = {
    **dict.fromkeys(
        """seed lora_rank lora_alpha quantization_config input_axes output_axes sliding_window flash_attention salt
        loss_scale_factor gradient_accumulation_steps bounding_box_format weight_decay ema_overwrite_frequency
        ignore_class renorm_clipping output_padding batch_size""".split(),
        (None,),
    ),
    **dict.fromkeys(
        """optional ragged sparse rms_scaling use_gate pad_to_aspect_ratio antialias from_sorted_ids use_ema invert
        synchronized keepdims renorm time_major zero_output_for_mask reset_after amsgrad centered""".split(),
        (False, None),
    ),
    "use_cudnn": ("auto",),
    "data_format": (None, "channels_last"),
    "fill_mode": ("constant",),
    "fill_value": (0,),
    "value_range": ([0, 255],),
    "oov_method": ("floormod",),
    "axis": (-1,),
    "label_smoothing": (0,),
    "dtype": (None, "float32"),
    "ema_momentum": (0.99,),
    "renorm_momentum": (0.99,),
    "score_mode": ("dot",),
    "encoding": ("utf-8",),
    "groups": (1,),
    "dilation_rate": ([1], [1, 1], [1, 1, 1]),
    "momentum": (0,),
    "interpolation": ("nearest",),
    "autocast": (True,),
}
_RENAMED = {
    "LeakyReLU": {"negative_slope": "alpha"},
    "InputLayer": {"batch_shape": "batch_input_shape"},
    "Optimizer": {"learning_rate": "lr"},
}
# What a class takes although no signature shows it.
_KEYWORDS = {
    "Layer": "name trainable dtype batch_input_shape activity_regularizer autocast",
    "InputLayer": "batch_input_shape",
    "RNN": "zero_output_for_mask",
    "LSTM": "implementation",
    "GRU": "implementation",
    "LSTMCell": "implementation",
    "GRUCell": "implementation",
    "BaseDenseAttention": "causal",
    "IndexLookup": "vocabulary_size",
    "TextVectorization": "vocabulary_size",
    "Optimizer": "decay schedule_decay",
    "_BaseOptimizer": "decay schedule_decay",
    "OptimizerV2": "decay schedule_decay clipnorm clipvalue global_clipnorm",
}
# These show in the signature of a base class, but the class itself cannot pass them on.
_NOT_PASSED_ON = {"StringLookup": ("vocabulary_dtype",)}
_NOT_IN_STANDALONE = {"autocast", "zero_output_for_mask"}
_OWN_DTYPE = ("IndexLookup", "TextVectorization")


def translate(cls: type, config: Dict[str, Any], subject: str, is_custom: bool = False) -> Dict[str, Any]:
    """A custom class gets what its built-in base does not know, unless that is a known default."""
    lineage = [each.__name__ for each in cls.__mro__ if is_built_in(each)]
    config = dict(config)
    accepted = accepted_by(cls)
    for name in lineage:
        for new, old in _RENAMED.get(name, {}).items():
            if new in config and new not in accepted:
                config[old] = config.pop(new)
        accepted.difference_update(_NOT_PASSED_ON.get(name, ()))
    _adjust(lineage, config)
    # Keras 3 adds these to the description of a class whose constructor does not take them.
    for key, default in (("name", config.get("name")), ("trainable", True), ("dtype", "float32")) if is_custom else ():
        if key not in accepted and config.get(key) == default:
            config.pop(key, None)
    # Beside the bare base classes, an unknown option is the custom class's own.
    is_own = is_custom and lineage[:1] in (["Layer"], ["Model"], ["object"], [])
    for key in [] if is_own else [key for key in config if key not in accepted]:
        if is_default(key, config[key]) or (key == "name" and "Optimizer" in lineage):
            del config[key]
        elif not is_custom:
            raise Inexpressible(f"{subject} has the option {key}={config[key]!r}, which this Keras cannot express.")
    return config


def is_default(key: str, value: Any) -> bool:
    value = list(value) if isinstance(value, tuple) else value
    return isinstance(value, (str, int, float, list, type(None))) and value in _DEFAULTS.get(key, ())


def is_built_in(cls: type) -> bool:
    return cls.__module__.partition(".")[0] in PACKAGES


def accepted_by(cls: type) -> Set[str]:
    """Of each constructor that is reached through `**kwargs`."""
    names: Set[str] = set()
    for each in cls.__mro__[:-1]:
        names.update(_KEYWORDS.get(each.__name__, "").split() if is_built_in(each) else ())
        if "__init__" in vars(each):
            parameters = inspect.signature(vars(each)["__init__"]).parameters
            names.update(parameters)
            if not any(one.kind is one.VAR_KEYWORD for one in parameters.values()):
                break
    return names - _NOT_IN_STANDALONE if cls.__module__.startswith("keras.") and is_running("keras", "<2.4") else names


def _adjust(lineage: Any, config: Dict[str, Any]) -> None:
    if any(name in lineage for name in _OWN_DTYPE):
        # Keras 3 records the policy here, and Keras 2 the type of the result, which it works out the same way.
        config.pop("dtype", None)
    if "StringLookup" in lineage and config.get("vocabulary_dtype") == "string":
        del config["vocabulary_dtype"]
    if "Discretization" in lineage and config.get("bin_boundaries") is not None:
        config["num_bins"] = None
    if "Loss" in lineage and "reduction" in config:
        config["reduction"] = {None: "none", "mean": "sum_over_batch_size"}.get(
            config["reduction"], config["reduction"]
        )
    for key in ("clipnorm", "clipvalue", "global_clipnorm"):
        if config.get(key, 0) is None:
            del config[key]
    if "Model" in lineage and config.get("dtype") == "float32":
        del config["dtype"]
