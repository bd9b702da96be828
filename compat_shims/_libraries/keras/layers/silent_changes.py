"""Layers that raise no error in Keras 3, and compute something else."""

from typing import Any

from compat_shims.shim import Adapt, Clue, Meaning, Patch

_HERE = ".keras_layers."
_HARD_SIGMOID: Any = {
    "changed": "3.0",
    "reason": "hard_sigmoid was clip(0.2 * x + 0.5, 0, 1), and is now clip(x / 6 + 0.5, 0, 1).",
    "fix": "pass the function `lambda x: keras.ops.clip(0.2 * x + 0.5, 0, 1)`, or retrain",
}


def _in_each_old_layer(name: str, reason: str, fix: str) -> Patch:
    """Nothing is put on the class: each layer that old code or an old file makes is changed as it is made."""

    def wait(change: Any) -> None:
        return None

    return Patch("keras.layers." + name, wait, versions=">=3", reason=reason, fix=fix)


SHIMS = [
    Meaning(
        "keras.activations.hard_sigmoid",
        "compat_shims._libraries.keras.layers.hard_sigmoid:keras2_hard_sigmoid",
        **_HARD_SIGMOID,
    ),
    *(
        Adapt(name, "compat_shims._libraries.keras.layers.hard_sigmoid:get", silent=True, **_HARD_SIGMOID)
        for name in ("keras.activations.get", "keras.src.activations.get")
    ),
    Meaning(
        "keras.regularizers.l1_l2",
        _HERE + "parts:l1_l2",
        changed="3.0",
        reason="Both factors defaulted to 0.01, and now to 0.",
        fix="pass both l1= and l2=",
    ),
    Adapt(
        "keras.layers.Layer._get_regularization_losses",
        _HERE + "additions:regularization_losses",
        changed="3.0",
        reason="The loss included the penalties of frozen weights.",
        fix="remove the regularizers of frozen layers",
        silent=True,
        for_old_code=True,
    ),
    _in_each_old_layer(
        "Layer.compute_mask",
        "Keras 3 changed which layers pass a mask on, and how masks are merged.",
        "compute the mask once, and pass it to each layer as mask=",
    ),
    _in_each_old_layer(
        "Layer.activity_regularizer",
        "Standalone Keras 2 summed the penalty over the batch, and Keras 3 takes the mean.",
        "multiply the regularizer's factor by the batch size",
    ),
    _in_each_old_layer(
        "BatchNormalization.call",
        "Keras 3 changed which statistics the layer uses and keeps in training.",
        "retrain, with a lower momentum if training is short",
    ),
    _in_each_old_layer(
        "UpSampling2D.call",
        "Before TensorFlow 2, bilinear upsampling lined up the first pixels and not their centres.",
        "use tf.compat.v1.image.resize_bilinear, or retrain",
    ),
    Clue("keras", before="3.0", name="keras.layers.LeakyReLU", keyword="alpha", is_hint=True),
    Clue("keras", before="3.0", name="keras.layers.Embedding", keyword="input_length", is_hint=True),
    Clue("keras", before="3.0", find=_HERE + "idioms:batch_input_shape", mentioning=("batch_input_shape",)),
    Clue("keras", before="3.0", attribute="get_output_at"),
    Clue("keras", before="3.0", find=_HERE + "idioms:old_weight_file", mentioning=("save_weights",)),
    Clue("keras", before="3.0", find=_HERE + "idioms:removed_packages", mentioning=("keras.engine", "keras.wrappers")),
    Clue("keras", before="2.3", find=_HERE + "idioms:kernel_sides", is_hint=True),
    Clue("keras", since="3.0", name="keras.layers.LeakyReLU", keyword="negative_slope"),
    *(Clue("keras", since="3.0", name="keras." + name) for name in ("ops", "random", "tree", "Variable", "Layer")),
    *(
        Clue("keras", since=version, name="keras.layers." + name)
        for version, names in [
            ("2.4", "MultiHeadAttention"),
            ("2.6", "Rescaling Resizing TextVectorization Normalization StringLookup RandomFlip RandomRotation"),
        ]
        for name in names.split()
    ),
]
