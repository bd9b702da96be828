"""Keras 2 renamed most layer arguments, and accepted the old names until 2.3."""

from typing import Any, Dict, Iterator, Optional, Sequence, Tuple

from compat_shims.shim import Adapt, Clue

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
# These decide what the positional arguments mean, so renaming them alone would change the layer.
_GEOMETRY = ("border_mode", "subsample", "dim_ordering", "atrous_rate")
_SIDES = ("nb_row", "nb_col")
_STEPS = ("input_dim", "input_length", "consume_less", "time_major")
_ORDERING = ("dim_ordering",)

_CONVOLVE, _RECUR = "convolution_arguments:convolution", "recurrent_arguments:recurrent"
_ORDER, _AVERAGE = "arguments:with_ordering", "arguments:average_pooling"


def _layers(names: str, renamed: Dict[str, str], use: Optional[str] = None, keywords: Sequence[str] = ()) -> Any:
    return [
        Adapt(
            "keras.layers." + name,
            use and ".keras_layers." + use,
            renamed=renamed,
            changed="2.4",
            reason="Its arguments and their defaults changed between Keras 1, 2 and 3.",
            fix="pass today's arguments by name, with the values given here" if use else "",
            keywords=keywords,
            silent="LSTM" in name or "GRU" in name,
            symptom="Unrecognized keyword arguments passed to " + name,
            dates_code=False,
        )
        for name in names.split()
    ]


_ADAPTS = [
    *_layers("Dense", {**_WEIGHTS, "output_dim": "units"}, "arguments:dense"),
    *_layers("Conv1D", {**_CONVOLUTION, **_CONVOLUTION_1D}, _CONVOLVE, ("input_dim", "input_length", "atrous_rate")),
    *_layers("Conv2D", _CONVOLUTION, _CONVOLVE, _GEOMETRY + _SIDES),
    *_layers("Conv2DTranspose", _CONVOLUTION, _CONVOLVE, (*_GEOMETRY, *_SIDES, "output_shape")),
    *_layers("Conv3D", _CONVOLUTION, _CONVOLVE, (*_GEOMETRY, "kernel_dim1", "kernel_dim2", "kernel_dim3")),
    *_layers("SeparableConv2D", _SEPARABLE, _CONVOLVE, (*_GEOMETRY, *_SIDES, "init", "kernel_initializer")),
    *_layers("SeparableConv1D DepthwiseConv1D DepthwiseConv2D", {}, _CONVOLVE, ("kernel_initializer",)),
    *_layers("SimpleRNN GRU LSTM", {**_RECURRENT, "output_dim": "units"}, _RECUR, (*_STEPS, "forget_bias_init")),
    *_layers("ConvLSTM2D", {**_RECURRENT, "nb_filter": "filters"}, _RECUR, (*_GEOMETRY, *_SIDES, "forget_bias_init")),
    *_layers("RNN LSTMCell GRUCell ConvLSTM1D ConvLSTM3D", {}, _RECUR, ("time_major",)),
    *_layers("Embedding", _EMBEDDING, "arguments:embedding", ("dropout", "input_length", "sparse")),
    *_layers(
        "BatchNormalization",
        {"beta_init": "beta_initializer", "gamma_init": "gamma_initializer"},
        "arguments:batch_normalization",
        ("mode", "fused", "virtual_batch_size", "adjustment"),
    ),
    *_layers("MaxPooling1D", _POOLING_1D),
    *_layers("AveragePooling1D", _POOLING_1D, _AVERAGE),
    *_layers("MaxPooling2D MaxPooling3D", {"border_mode": "padding"}, _ORDER, _ORDERING),
    *_layers("AveragePooling2D AveragePooling3D", {"border_mode": "padding"}, _AVERAGE, _ORDERING),
    *_layers(
        "GlobalMaxPooling2D GlobalMaxPooling3D GlobalAveragePooling2D GlobalAveragePooling3D", {}, _ORDER, _ORDERING
    ),
    *_layers("UpSampling2D UpSampling3D Cropping2D Cropping3D ZeroPadding3D", {}, _ORDER, _ORDERING),
    *_layers("ZeroPadding2D", {}, "arguments:zero_padding", _ORDERING),
    *_layers("SpatialDropout2D SpatialDropout3D", {"p": "rate"}, _ORDER, _ORDERING),
    *_layers("Dropout SpatialDropout1D GaussianDropout", {"p": "rate"}),
    *_layers("GaussianNoise", {"sigma": "stddev"}, "arguments:gaussian_noise"),
    *_layers("UpSampling1D", {"length": "size"}),
    *_layers("PReLU", {"init": "alpha_initializer"}),
]


def _old_keywords(source: Any) -> Iterator[Tuple[int, str]]:
    """By the layer's own name, since such code imports it from modules that are gone."""
    for use in source.uses:
        if use.call and use.call.keywords:
            name = use.name.rpartition(".")[2].replace("Convolution", "Conv")
            old = _OLD_KEYWORDS.get(name, ()) if name != "Model" else ("input", "output")
            for each in use.call.keywords:
                if each.arg in old or each.arg in (*_GEOMETRY, "nb_filter", "W_regularizer", "consume_less"):
                    yield each.value.lineno, f"passes {each.arg}="


_OLD_KEYWORDS = {adapt.id.rpartition(".")[2]: tuple(adapt.renamed) for adapt in _ADAPTS}

# Such code ran until 2.3, but nobody wrote it after 2.2.
SHIMS = [*_ADAPTS, Clue("keras", before="2.3", find=_old_keywords, accepted_until="2.4")]
