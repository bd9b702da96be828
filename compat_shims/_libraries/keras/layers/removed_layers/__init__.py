"""Layer classes that Keras 3 no longer has."""

from compat_shims.shim import Alias, Clue, Copyable, Fallback


def _layer(name: str, module: str, removed: str, fix: str, reason: str = "") -> Fallback:
    fidelity = "approximate" if reason else "exact"
    use = f"{__name__}.{module}:{name}"
    return Fallback("keras.layers." + name, use, removed=removed, fix=fix, reason=reason, fidelity=fidelity)


_ONE_BIAS = "It computes the same, but get_weights() has the layout of {}."
_MERGE = "use Add, Multiply, Average, Maximum, Concatenate, Dot or Lambda"
_UNMEASURED = "It follows Keras 1's formulas, and ignores output_shape=, which Keras now works out."

SHIMS = [
    # Keras 2.4 lacked these, and 2.6 to 2.12 had them again.
    _layer(
        "CuDNNLSTM", "recurrent_layers", "2.13", "write LSTM, which uses cuDNN by itself", _ONE_BIAS.format("an LSTM")
    ),
    _layer("CuDNNGRU", "recurrent_layers", "2.13", "write GRU, which uses cuDNN by itself", _ONE_BIAS.format("a GRU")),
    _layer("AbstractRNNCell", "recurrent_layers", "3.0", "subclass keras.layers.Layer"),
    _layer("LocallyConnected1D", "locally_connected", "3.0", "write the layer with keras.ops.einsum"),
    _layer("LocallyConnected2D", "locally_connected", "3.0", "write the layer with keras.ops.einsum"),
    _layer("Highway", "dense_variants", "2.4", "combine two Dense layers"),
    _layer("MaxoutDense", "dense_variants", "2.4", "take the Maximum of several Dense layers"),
    _layer("TimeDistributedDense", "dense_variants", "2.0", "write Dense"),
    _layer("Merge", "merge_layer", "2.2", _MERGE, _UNMEASURED),
    _layer("merge", "merge_layer", "2.9", _MERGE, _UNMEASURED),
    Clue("keras", before="2.2", name="keras.layers.merge", keyword="mode"),
    *(
        Alias("keras.layers." + old, "keras.layers." + new, removed="2.4")
        for new, olds in [
            ("Conv1D", "AtrousConv1D AtrousConvolution1D"),
            ("Conv2D", "AtrousConv2D AtrousConvolution2D"),
            ("Conv2DTranspose", "Deconv2D Deconvolution2D"),
            ("Conv3DTranspose", "Deconv3D Deconvolution3D"),
        ]
        for old in olds.split()
    ),
    Alias(
        "keras.layers.ThresholdedReLU",
        "keras.src.legacy.layers.ThresholdedReLU",
        removed="3.0",
        fix="write ReLU(threshold=)",
    ),
    Copyable(__name__),
]
