"""Attention layers that were made causal once and for all, and subclasses of MultiHeadAttention."""

import sys
from typing import Any

from compat_shims._libraries.keras.layers.base_layer import USERS_LAYER
from compat_shims._libraries.keras.shared.age import CodeAge
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.shim import Adapt, Clue, Fallback, Step
from compat_shims.toolkit import Call, Change

_MULTI_HEAD = "keras.layers.MultiHeadAttention"
_SUBCLASSES: Any = {
    "reason": "Keras 3 changed the private methods by which MultiHeadAttention makes its weights and attends.",
    "fix": "make weights in build(query_shape, value_shape, key_shape), and follow today's private signatures",
}


def causal(call: Call) -> Any:
    if "causal" in call.kwargs:
        call.note()
    is_causal = call.kwargs.pop("causal", False)
    call.proceed()
    if is_causal:
        around(call.instance, "call", lambda real, *args, **kwargs: real(*args, **{**kwargs, "use_causal_mask": True}))
        around(call.instance, "get_config", lambda real: {**real(), "causal": True})


def for_subclass(change: Change, layer: Any, made: CodeAge) -> None:
    if made.is_old and isinstance(layer, sys.modules["keras"].layers.MultiHeadAttention):
        from compat_shims._libraries.keras.layers.attention import multi_head

        multi_head.restore(change, layer, made)


SHIMS = [
    Adapt(
        "keras.layers.Attention",
        causal,
        changed="3.0",
        reason="causal= moved from the constructor to the call.",
        fix="call the layer with use_causal_mask=True",
        keywords=("causal",),
    ),
    # One change with one ID. A layer takes hold of `build` before its constructor runs, so that is wrapped early.
    Step(_MULTI_HEAD + ".subclasses", for_subclass, of=USERS_LAYER, versions=">=3", **_SUBCLASSES),
    Adapt(
        _MULTI_HEAD + ".subclasses",
        f"{__name__}.multi_head:build",
        wraps=_MULTI_HEAD + ".build",
        changed="3.0",
        for_old_code=True,
        **_SUBCLASSES,
    ),
    *(
        Fallback(f"{_MULTI_HEAD}.{name}", f"{__name__}.multi_head:{name}", removed="3.0", fix="call build with shapes")
        for name in ("_build_from_signature", "_built_from_signature")
    ),
    Clue("keras", since="2.4", name=_MULTI_HEAD),
]
