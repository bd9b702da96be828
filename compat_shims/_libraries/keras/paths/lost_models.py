"""Ready-made models that Keras 3 did not take over."""

from compat_shims.shim import Alias, Explain, Namespace

_SIZES = "002 004 006 008 016 032 040 064 080 120 160 320"
_FAMILIES = {
    "regnet": [f"RegNet{kind}{size}" for kind in "XY" for size in _SIZES.split()],
    "resnet_rs": [f"ResNetRS{depth}" for depth in (50, 101, 152, 200, 270, 350, 420)],
}
_APPLICATIONS = "keras.applications."
_LOST = [
    *(
        _APPLICATIONS + path
        for family, names in _FAMILIES.items()
        for name in names
        for path in (name, f"{family}.{name}")
    ),
    *("keras.experimental." + name for name in ("LinearModel", "WideDeepModel")),
]
_FIX = "pip install tf-keras, set TF_USE_LEGACY_KERAS=1, and import it from tensorflow.keras"

SHIMS = [
    *(Explain(name, reason="Keras 3 does not have this model.", fix=_FIX, removed="3.0") for name in _LOST),
    *(Namespace(_APPLICATIONS + family, removed="3.0", fix=_FIX) for family in _FAMILIES),
    # Like EfficientNet, both families scale their inputs themselves.
    *(
        Alias(f"{_APPLICATIONS}{family}.{name}", f"{_APPLICATIONS}efficientnet.{name}", removed="3.0")
        for family in _FAMILIES
        for name in ("preprocess_input", "decode_predictions")
    ),
]
