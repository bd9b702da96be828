"""Keras 2 renamed most layer arguments, and accepted the old names until 2.3.

The layers that changed in more than their arguments have topics of their own, which use `constructors`.
"""

from typing import Any, Callable, Dict, Iterator, List, Optional, Sequence, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras.shared.layer_arguments import ordering, whole_number
from compat_shims.shim import Adapt, Clue
from compat_shims.toolkit import Call, Source, argument, set_argument

_WEIGHTS = {
    "init": "kernel_initializer",
    "W_regularizer": "kernel_regularizer",
    "b_regularizer": "bias_regularizer",
    "W_constraint": "kernel_constraint",
    "b_constraint": "bias_constraint",
    "bias": "use_bias",
}
_CONVOLUTION = {**_WEIGHTS, "nb_filter": "filters"}
_SEPARABLE = {key: value for key, value in _CONVOLUTION.items() if not value.startswith("kernel")}
_CONVOLUTION_1D = {"filter_length": "kernel_size", "subsample_length": "strides", "border_mode": "padding"}
_RECURRENT = {
    **_WEIGHTS,
    "inner_init": "recurrent_initializer",
    "inner_activation": "recurrent_activation",
    "U_regularizer": "recurrent_regularizer",
    "dropout_W": "dropout",
    "dropout_U": "recurrent_dropout",
}
_POOLING_1D = {"pool_length": "pool_size", "stride": "strides", "border_mode": "padding"}
_EMBEDDING = {old: _WEIGHTS[old].replace("kernel", "embeddings") for old in ("init", "W_regularizer", "W_constraint")}
_RENAMED: Dict[str, Dict[str, str]] = {
    name: renamed
    for names, renamed in [
        ("Dense", {**_WEIGHTS, "output_dim": "units"}),
        ("Conv1D", {**_CONVOLUTION, **_CONVOLUTION_1D}),
        ("Conv2D Conv2DTranspose Conv3D", _CONVOLUTION),
        ("SeparableConv2D", _SEPARABLE),
        ("SimpleRNN GRU LSTM", {**_RECURRENT, "output_dim": "units"}),
        ("ConvLSTM2D", {**_RECURRENT, "nb_filter": "filters"}),
        ("Embedding", _EMBEDDING),
        ("BatchNormalization", {"beta_init": "beta_initializer", "gamma_init": "gamma_initializer"}),
        ("MaxPooling1D AveragePooling1D", _POOLING_1D),
        ("MaxPooling2D MaxPooling3D AveragePooling2D AveragePooling3D", {"border_mode": "padding"}),
        ("Dropout SpatialDropout1D SpatialDropout2D SpatialDropout3D GaussianDropout", {"p": "rate"}),
        ("GaussianNoise", {"sigma": "stddev"}),
        ("UpSampling1D", {"length": "size"}),
        ("PReLU", {"init": "alpha_initializer"}),
    ]
    for name in names.split()
}
# These decide what the positional arguments mean, so renaming them alone would change the layer.
GEOMETRY = ("border_mode", "subsample", "dim_ordering", "atrous_rate")
_ORDERING = ("dim_ordering",)
_SIDES = ("top_pad", "bottom_pad", "left_pad", "right_pad")


def constructors(
    names: str, use: Optional[Callable[[Call], Any]] = None, keywords: Sequence[str] = (), module: str = "", **more: Any
) -> List[Adapt]:
    """An entry for each of these layers, which renames its Keras 1 keywords and leaves `keywords` to `use`."""
    return [
        Adapt(
            "keras.layers." + module + name,
            use,
            renamed=_RENAMED.get(name),
            changed="2.4",
            reason="Its arguments and their defaults changed between Keras 1, 2 and 3.",
            fix="pass today's arguments by name, with the values given here" if use else "",
            keywords=keywords,
            silent="LSTM" in name or "GRU" in name,
            symptom="Unrecognized keyword arguments passed to " + name,
            dates_code=False,
            **more,
        )
        for name in names.split()
    ]


def with_ordering(call: Call) -> Any:
    ordering(call)
    return call.proceed()


def dense(call: Call) -> Any:
    whole_number(call, "units")
    return call.proceed()


def average_pooling(call: Call) -> Any:
    if not call.args and "pool_size" not in call.kwargs and toolkit.is_running("keras", ">=3"):
        call.note("pool_size defaults to 2.")
        call.kwargs["pool_size"] = 2
    return with_ordering(call)


def gaussian_noise(call: Call) -> Any:
    stddev = argument(call, 0, "stddev")
    if not isinstance(stddev, (int, float)) or stddev <= 1 or not toolkit.is_running("keras", ">=3"):
        return call.proceed()
    call.note("Accepting a standard deviation above 1.")
    set_argument(call, 0, "stddev", 1)
    call.proceed()
    call.instance.stddev = stddev


def zero_padding(call: Call) -> Any:
    padding = argument(call, 0, "padding")
    if isinstance(padding, dict):
        padding = [padding.get(side, 0) for side in _SIDES]
    if isinstance(padding, (list, tuple)) and len(padding) == 4:
        call.note("The padding is top, bottom, left and right.")
        set_argument(call, 0, "padding", (tuple(padding[:2]), tuple(padding[2:])))
    return with_ordering(call)


def old_keywords(source: Source) -> Iterator[Tuple[int, str]]:
    """By the layer's own name, since such code imports it from modules that are gone."""
    for use in source.uses:
        if use.call and use.call.keywords:
            name = use.name.rpartition(".")[2].replace("Convolution", "Conv")
            old = _RENAMED.get(name, ()) if name != "Model" else ("input", "output")
            for each in use.call.keywords:
                if each.arg in old or each.arg in (*GEOMETRY, "nb_filter", "W_regularizer", "consume_less"):
                    yield each.value.lineno, f"passes {each.arg}="


SHIMS = [
    *constructors("Dense", dense),
    *constructors("AveragePooling1D", average_pooling),
    *constructors("AveragePooling2D AveragePooling3D", average_pooling, _ORDERING),
    *constructors("MaxPooling2D MaxPooling3D GlobalMaxPooling2D GlobalMaxPooling3D", with_ordering, _ORDERING),
    *constructors("GlobalAveragePooling2D GlobalAveragePooling3D UpSampling2D UpSampling3D", with_ordering, _ORDERING),
    *constructors("Cropping2D Cropping3D ZeroPadding3D SpatialDropout2D SpatialDropout3D", with_ordering, _ORDERING),
    *constructors("ZeroPadding2D", zero_padding, _ORDERING),
    *constructors("GaussianNoise", gaussian_noise),
    *constructors("MaxPooling1D Dropout SpatialDropout1D GaussianDropout UpSampling1D PReLU"),
    # Such code ran until 2.3, but nobody wrote it after 2.2.
    Clue("keras", before="2.3", find=old_keywords, accepted_until="2.4"),
]
