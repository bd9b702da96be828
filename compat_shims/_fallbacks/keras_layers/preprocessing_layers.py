"""Constructing the preprocessing layers as TensorFlow 2.3 to 2.5 did."""

from typing import Any

from compat_shims._libraries.keras.shared.training_era import predates
from compat_shims.toolkit import Call


def lookup(call: Call) -> Any:
    kind, kwargs = call.shim.id.rpartition(".")[2], call.kwargs
    is_given = len(call.args) > 2 or "mask_token" in kwargs or "mask_value" in kwargs
    if not is_given and predates(call.era(), "2.6", f"{kind}'s default of mask_token="):
        kwargs["mask_token"] = "" if kind == "StringLookup" else 0
        call.note(because=call.era().because())
    return call.proceed()


def text_vectorization(call: Call) -> Any:
    kwargs = call.kwargs
    has_limit = any(call.args[:1]) or kwargs.get("max_tokens")
    matters = has_limit and kwargs.get("output_mode") not in (None, "int") and "pad_to_max_tokens" not in kwargs
    if matters and predates(call.era(), "2.5", "The default of pad_to_max_tokens="):
        kwargs["pad_to_max_tokens"] = True
        call.note(because=call.era().because())
    return call.proceed()


def discretization(call: Call) -> Any:
    if "bins" in call.kwargs:
        bins = call.kwargs.pop("bins")
        name = "num_bins" if isinstance(bins, int) else "bin_boundaries"
        call.note(f"Passing bins= as {name}=.")
        call.kwargs[name] = bins
    return call.proceed()


def vocab_size(self: Any) -> Any:
    return self.vocabulary_size()
