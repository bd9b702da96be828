"""The pretrained models took the Keras modules to build with."""

from typing import Any

from compat_shims._libraries.keras.shared.layer_arguments import take
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call

_APPLICATIONS = (
    "DenseNet121 InceptionResNetV2 InceptionV3 MobileNet MobileNetV2 ResNet50 ResNet101 VGG16 VGG19 Xception"
)


def application(call: Call) -> Any:
    """keras_applications was handed the Keras modules to build with, of which only one set is left."""
    for key in ("backend", "layers", "models", "utils"):
        take(call, key)
    return call.proceed()


SHIMS = [
    *(
        Adapt(
            "keras.applications." + name,
            application,
            changed="3.0",
            reason="The applications no longer take the Keras modules to build with.",
            fix="remove backend=, layers=, models= and utils=",
            keywords=("backend", "layers", "models", "utils"),
            for_old_code=True,
        )
        for name in _APPLICATIONS.split()
    ),
]
