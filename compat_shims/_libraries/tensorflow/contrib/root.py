"""`tf.contrib` itself. Its thousand names are in `_parts`, which is read only once one of them is wanted."""

from typing import Any, Callable

from compat_shims.shim import Namespace, Rule

_UNDER = ("tensorflow.contrib", "tensorflow.examples")
# These have rows of their own.
_ELSEWHERE = tuple("tensorflow.contrib." + name for name in ("rnn", "cudnn_rnn", "seq2seq", "legacy_seq2seq", "crf"))
_REASON = "TensorFlow 2.0 removed tf.contrib; its parts moved into TensorFlow, tf_slim and other packages."


def _lazily(function: str) -> Callable[..., Any]:
    def call(*args: str) -> Any:
        from compat_shims._libraries.tensorflow.contrib._parts import index

        return getattr(index, function)(*args)

    return call


SHIMS = [
    Namespace("tf.contrib", removed="2.0", reason=_REASON, fix="replace each tf.contrib name as its log line says"),
    Rule(
        "tf.contrib",
        _lazily("supplier"),
        names=_lazily("names"),
        under=_UNDER,
        excluding=_ELSEWHERE,
        removed="2.0",
        reason=_REASON,
    ),
    Rule(
        "tf.contrib",
        _lazily("explanation"),
        under=_UNDER,
        excluding=_ELSEWHERE,
        removed="2.0",
        reason="What cannot be supplied gets an error that says where it went, or which package to install.",
    ),
]
