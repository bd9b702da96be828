"""What preprocessing layers learn in `adapt`. Keras 2 counted it among their weights, and Keras 3 does not."""

from typing import Any, List, Optional

import keras
import numpy as np

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Change


def lookup_in(layer: Any) -> Any:
    """The layer that holds this one's vocabulary, if it has one."""
    kinds = (keras.layers.StringLookup, keras.layers.IntegerLookup)
    inner = internals.layers(layer) if isinstance(layer, keras.layers.TextVectorization) else [layer]
    return next((each for each in inner if isinstance(each, kinds)), None)


def learns_bins(layer: Any) -> bool:
    return isinstance(layer, keras.layers.Discretization) and layer.num_bins is not None


def learns(layer: Any) -> bool:
    """Whether it, or a layer inside it, gets a vocabulary or bins from `adapt`."""
    return any(learns_bins(each) or hasattr(lookup_in(each), "token_counts") for each in internals.all_layers(layer))


def set_bins(layer: Any, summary: Any) -> None:
    layer.summary = np.asarray(summary)
    if layer.summary.size:
        layer.finalize_state()


def has_vocabulary(lookup: Any) -> bool:
    return bool(lookup.lookup_table.size())


def lacking_vocabulary(layer: Any) -> List[str]:
    """The layers in it that are empty, though their description says how large their vocabulary was."""
    lookups = [each for each in internals.all_layers(layer) if lookup_in(each) is each and not has_vocabulary(each)]
    return [each.name for each in lookups if (each.get_config()["vocabulary_size"] or 0) > _reserved(each)]


def set_vocabulary(lookup: Any, tokens: List[Any], idf_weights: Optional[Any]) -> None:
    """`tokens` start with those for masked and unknown values, which are all that an unadapted layer has."""
    if len(tokens) > _reserved(lookup):
        lookup.set_vocabulary(tokens, None if idf_weights is None else np.asarray(idf_weights)[: len(tokens)])


def set_table(lookup: Any, keys: Any, values: Any, idf_weights: Optional[Any]) -> None:
    tokens, indices = (values, keys) if lookup.invert else (keys, values)
    start = _reserved(lookup)
    pairs = sorted(pair for pair in zip(indices.tolist(), tokens.tolist()) if pair[0] >= start)
    reserved = lookup.get_vocabulary()[:start]
    words = [token.decode("utf-8") if isinstance(token, bytes) else token for _, token in pairs]
    dropped = [token for index, token in zip(indices.tolist(), tokens.tolist()) if index < start]
    fits = all((token.decode("utf-8") if isinstance(token, bytes) else token) in reserved for token in dropped)
    if not fits or [index for index, _ in pairs] != list(range(start, start + len(pairs))):
        raise ValueError(
            f"The saved vocabulary of layer {lookup.name!r} is not restored, since it does not start at index {start}. "
            "Give the layer the mask_token= and num_oov_indices= that it was saved with."
        )
    set_vocabulary(lookup, reserved + words, idf_weights)


def mend_counted_shape(change: Change, layer: Any, age: CodeAge) -> None:
    """A column of texts gives one row of counts each. Keras 3 computes that, but announces an axis more."""

    def compute_output_shape(original: Any, input_shape: Any) -> Any:
        shape = original(input_shape)
        if len(input_shape) == 2 and len(shape) == 3 and shape[1] == 1:
            change.note(because=age.because())
            return (shape[0], shape[2])
        return shape

    if isinstance(layer, keras.layers.TextVectorization):
        around(layer, "compute_output_shape", compute_output_shape)


def _reserved(lookup: Any) -> int:
    return int(lookup.vocabulary_size()) - int(lookup.lookup_table.size())
