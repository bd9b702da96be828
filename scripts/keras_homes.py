"""Where the contents of each old Keras module live now. `keras_paths.py` turns this into tables."""

from typing import List

_OPTIMIZERS = "keras.optimizers keras.optimizers.schedules"
_ENGINE = "keras.layers keras.models keras.utils"

# The longest prefix wins, and a module with no home is not supplied.
_HOMES = {
    "applications": "",
    "applications.mobilenetv2": "keras.applications.mobilenet_v2",
    "backend": "keras.backend",
    "backend.cntk_backend": "",
    "backend.numpy_backend": "",
    "backend.theano_backend": "",
    "backend.experimental": "",
    "backend_config": "keras.backend",
    "callbacks": "keras.callbacks",
    "callbacks_v1": "keras.callbacks",
    "engine": _ENGINE,
    "engine.saving": "keras.models",
    "experimental": "keras.optimizers.schedules",
    "initializers": "keras.initializers",
    "layers": "keras.layers",
    "legacy.layers": "keras.layers",
    "metrics": "keras.metrics",
    "mixed_precision": "keras.mixed_precision",
    "models.cloning": "keras.models",
    "objectives": "keras.losses",
    "optimizer_experimental": _OPTIMIZERS,
    "optimizer_v1": _OPTIMIZERS,
    "optimizer_v2": _OPTIMIZERS,
    "optimizers": _OPTIMIZERS,
    "preprocessing": "keras.utils",
    "preprocessing.image": "keras.preprocessing.image",
    "preprocessing.sequence": "keras.preprocessing.sequence",
    "preprocessing.text": "tensorflow.keras.preprocessing.text keras.src.legacy.preprocessing.text",
    "saving": "keras.models keras.saving",
    "saving.legacy.saved_model": "",
    "saving.saved_model": "",
    "utils": "keras.utils",
}

# Helpers that know nothing of layers or models, so that TensorFlow's abandoned copy of them still serves.
KEPT_BY_TENSORFLOW = tuple(
    f"keras.utils.{module}."
    for module in (
        *("control_flow_util", "conv_utils", "data_utils", "generic_utils", "io_utils", "losses_utils"),
        *("metrics_utils", "mode_keys", "object_identity", "tf_contextlib", "tf_inspect", "tf_utils"),
    )
)


def homes_of(module: str) -> List[str]:
    path = module.partition(".")[2]
    if "test" in path or "benchmark" in path:
        return []
    prefixes = [prefix for prefix in _HOMES if (path + ".").startswith(prefix + ".")]
    return _HOMES[max(prefixes, key=len)].split() if prefixes else []
