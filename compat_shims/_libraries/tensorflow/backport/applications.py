"""The ResNet families, which TensorFlow 1.15 published from the package keras_applications that 1.13 has too."""

from functools import partial
from typing import Any, Dict

from compat_shims.shim import Fallback, Namespace
from compat_shims.toolkit import require

_FAMILIES = {"resnet": "ResNet50 ResNet101 ResNet152", "resnet_v2": "ResNet50V2 ResNet101V2 ResNet152V2"}
_PUBLIC, _PRIVATE = "tf.keras.applications", "tf.python.keras.applications"
_ADDED: Dict[str, Any] = {"added": "1.15", "only_on": "<1.15", "fix": 'pip install "tensorflow>=1.15"'}


def _on_tf_keras(family: str, name: str) -> Any:
    from tensorflow.python.keras.applications import keras_modules_injection

    module = require("keras_applications." + family, '"keras-applications>=1.0.7"')
    return keras_modules_injection(getattr(module, name))


def _rows(home: str, family: str, names: str, **more: Any) -> Any:
    for name in names.split():
        yield Fallback(f"{home}.{name}", build=partial(_on_tf_keras, family, name), **_ADDED, **more)


SHIMS = [
    # Keras's own ResNet50 is an earlier model, with other layer names, and stays as it is.
    *_rows(_PUBLIC, "resnet", "ResNet101 ResNet152"),
    *_rows(_PUBLIC, "resnet_v2", _FAMILIES["resnet_v2"]),
]
for _family, _models in _FAMILIES.items():
    for _home in (f"{_PUBLIC}.{_family}", f"{_PRIVATE}.{_family}"):
        SHIMS += [Namespace(_home, **_ADDED), *_rows(_home, _family, _models + " preprocess_input decode_predictions")]
