"""Attention layers that were made causal once and for all."""

from typing import Any

from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Adapt, Clue
from compat_shims.toolkit import Call


def causal(call: Call) -> Any:
    if "causal" in call.kwargs:
        call.note()
    is_causal = call.kwargs.pop("causal", False)
    call.proceed()
    if is_causal:
        around(call.instance, "call", lambda real, *args, **kwargs: real(*args, **{**kwargs, "use_causal_mask": True}))
        around(call.instance, "get_config", lambda real: {**real(), "causal": True})


SHIMS = [
    Adapt(
        "keras.layers.Attention",
        causal,
        changed="3.0",
        reason="causal= moved from the constructor to the call.",
        fix="call the layer with use_causal_mask=True",
        keywords=("causal",),
    ),
    Clue("keras", since="2.4", name="keras.layers.MultiHeadAttention"),
]
