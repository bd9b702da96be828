"""Private helpers and base classes that libraries imported all the same."""

from compat_shims.shim import Alias, Fallback

_MOVED = {
    **{
        "backend._preprocess_" + name: "legacy.backend._preprocess_" + name
        for name in ("conv1d_input", "conv2d_input", "conv3d_input", "padding")
    },
    "engine.base_layer._to_snake_case": "utils.naming.to_snake_case",
    "layers.convolutional._SeparableConv": "layers.convolutional.base_separable_conv.BaseSeparableConv",
    "layers.convolutional.SeparableConv": "layers.convolutional.base_separable_conv.BaseSeparableConv",
    "utils.data_utils._extract_archive": "utils.file_utils.extract_archive",
    "utils.data_utils._hash_file": "utils.file_utils.hash_file",
}
_FAMILIES = [
    *(f"pooling.{mark}{kind}Pooling{rank}D" for mark in ("_", "") for kind in ("", "Global") for rank in "123"),
    *("convolutional._" + kind for kind in ("UpSampling", "ZeroPadding", "Cropping")),
]

SHIMS = [
    *(Alias("keras." + old, "keras.src." + new, dates_code=False) for old, new in _MOVED.items()),
    *(
        Fallback(
            "keras.layers." + name,
            ".keras_utils.families:" + name.partition(".")[2].lstrip("_"),
            fidelity="placeholder",
            reason="The layers of this kind are its instances, but nothing can derive from it.",
            fix="test for the public classes",
            dates_code=False,
        )
        for name in _FAMILIES
    ),
]
