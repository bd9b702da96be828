"""`use_causal_mask` for a MultiHeadAttention that lacks it."""

from typing import Any

import tensorflow as tf

from compat_shims.toolkit import Call


def attend_causally(call: Call) -> Any:
    if "use_causal_mask" in call.kwargs:
        call.note()
    if call.kwargs.pop("use_causal_mask", False):
        given = {**dict(zip(("query", "value", "key", "attention_mask"), call.args)), **call.kwargs}
        mask = tf.range(tf.shape(given["query"])[1])[None, :, None] >= tf.range(tf.shape(given["value"])[1])
        if given.get("attention_mask") is not None:
            mask &= tf.cast(given["attention_mask"], tf.bool)
        call.args, call.kwargs = (), {**given, "attention_mask": mask}
    return call.proceed()
