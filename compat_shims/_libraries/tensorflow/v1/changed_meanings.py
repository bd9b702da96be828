"""Names that both `tf` and `tf.compat.v1` have, for different things, and the syntax that tells which is meant."""

from typing import Any, Iterator, Tuple

from compat_shims._libraries.tensorflow.v1._public_names import NOT_VERSIONED, TAKEN_FROM_KERAS, plain_uses, table
from compat_shims.shim import Clue, MeaningRule

_REDUCTIONS = [
    f"{home}reduce_{how}" for home in ("", "math.") for how in "all any logsumexp max mean min prod sum".split()
]
_ONLY_RENAMED = """
    argmax argmin math.argmax math.argmin boolean_mask convert_to_tensor expand_dims gather gather_nd norm ones_like pad
    shape size squeeze transpose zeros_like nn.softmax nn.log_softmax nn.moments
    nn.sigmoid_cross_entropy_with_logits nn.sparse_softmax_cross_entropy_with_logits
"""
# TensorFlow 1 filled up a constant's shape with its last value.
_ALIKE = {"constant": ("shape",), **dict.fromkeys(_REDUCTIONS + _ONLY_RENAMED.split(), ())}


def _old_keywords(source: Any) -> Iterator[Tuple[int, str]]:
    for name, use in plain_uses(source):
        gone = table()["keywords_removed_in_2"].get(name, "").split()
        for keyword in use.call.keywords if use.call else ():
            if keyword.arg in gone:
                yield use.node.lineno, f"passes {keyword.arg}= to tf.{name}"


def _names() -> Iterator[str]:
    return ("tensorflow." + name for name in (*table()["changed_in_2"], *TAKEN_FROM_KERAS))


SHIMS = [
    MeaningRule(
        "tf.v1_meanings",
        ".tf1.meanings:derive",
        names=_names,
        under=("tensorflow",),
        excluding=NOT_VERSIONED,
        alike={"tensorflow." + name: changed for name, changed in _ALIKE.items()},
        changed="2.0",
        reason="TensorFlow 2 gave this name other arguments or another meaning; tf.compat.v1 has the old one.",
        fix="import tensorflow.compat.v1 as tf",
    ),
    Clue("tensorflow", before="2.0", find=_old_keywords),
]
