"""`tf.contrib`, which TensorFlow 2.0 removed. Each part has its rows in its `__init__.py`, and its code beside them.

The parts for sequences are a few whole modules, declared at once as `SHIMS`. The others have a thousand `ROWS`, which
`index` reads only when one of them is wanted.
"""

from typing import Any, Callable

from compat_shims._libraries.tensorflow.contrib import crf, cudnn_rnn, legacy_seq2seq, rnn, seq2seq
from compat_shims.shim import Alias, Copyable, Namespace, Rule

_UNDER = ("tensorflow.contrib", "tensorflow.examples")
_SEQUENCE_PARTS = (rnn, cudnn_rnn, seq2seq, legacy_seq2seq, crf)
_ELSEWHERE = tuple(part.__name__.replace(__name__, "tensorflow.contrib") for part in _SEQUENCE_PARTS)
_REASON = "TensorFlow 2.0 removed tf.contrib; its parts moved into TensorFlow, tf_slim and other packages."


def _lazily(function: str) -> Callable[..., Any]:
    def call(*args: str) -> Any:
        from compat_shims._libraries.tensorflow.contrib import index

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
    *(shim for part in _SEQUENCE_PARTS for shim in part.SHIMS),
    # tf_slim makes its local and global variables with this inner name.
    Alias("tf.python.ops.variable_scope.variable", "tf.compat.v1.Variable", removed="2.13", dates_code=False),
    Copyable(__name__),
]
