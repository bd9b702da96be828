"""Arguments and defaults that the preprocessing layers had while they were experimental."""

from compat_shims.shim import Adapt, Fallback

_HERE = ".keras_layers.preprocessing_layers:"
_LAYERS = "keras.layers."
_LOOKUPS = ("StringLookup", "IntegerLookup")

SHIMS = [
    Adapt(
        _LAYERS + "IntegerLookup",
        renamed={"max_values": "max_tokens", "mask_value": "mask_token", "oov_value": "oov_token"},
        changed="3.0",
    ),
    Adapt(_LAYERS + "CategoryEncoding", renamed={"max_tokens": "num_tokens"}, changed="3.0"),
    Adapt(
        _LAYERS + "Discretization",
        _HERE + "discretization",
        changed="3.0",
        reason="bins= held either the boundaries or their number.",
        fix="write bin_boundaries= or num_bins=",
        keywords=("bins",),
    ),
    *(
        Adapt(
            _LAYERS + name,
            _HERE + "lookup",
            changed="2.6",
            reason="Index 0 was kept for a mask token by default, so every other index was one higher.",
            fix='pass mask_token="" for strings, or mask_token=0 for integers',
            silent=True,
            for_old_code=True,
        )
        for name in _LOOKUPS
    ),
    Adapt(
        _LAYERS + "TextVectorization",
        _HERE + "text_vectorization",
        changed="2.5",
        reason="Counts and their like were padded to max_tokens by default.",
        fix="pass pad_to_max_tokens=True",
        silent=True,
        for_old_code=True,
    ),
    *(
        Fallback(
            f"{_LAYERS}{name}.vocab_size",
            _HERE + "vocab_size",
            removed="3.0",
            fix="call vocabulary_size()",
            dates_code=False,
        )
        for name in _LOOKUPS
    ),
]
