"""Names that both `tf` and `tf.compat.v1` have, for different things, and the syntax that tells which is meant."""

from typing import Any, Iterator, Tuple

from compat_shims._catalog.tensorflow.v1._public_names import NOT_VERSIONED, TAKEN_FROM_KERAS, listed, plain_uses, table
from compat_shims._entries import Clue, MeaningRule

# In TensorFlow 1.14 and 1.15 too, but only as a preview of TensorFlow 2.
_PREVIEWS = ("function", "Module")
_SURELY_OLD = ("Session", "InteractiveSession", "placeholder", "contrib", "enable_eager", "get_variable", "train.Saver")


def _old_keywords(facts: Any) -> Iterator[Tuple[int, str]]:
    for name, use in plain_uses(facts):
        gone = table()["keywords_removed_in_2"].get(name, "").split()
        for keyword in use.call.keywords if use.call else ():
            if keyword.arg in gone:
                yield use.node.lineno, f"passes {keyword.arg}= to tf.{name}"


def _new_names(facts: Any) -> Iterator[Tuple[int, str]]:
    named = list(plain_uses(facts))
    is_old = any(name.startswith(_SURELY_OLD) for name, _ in named)
    for name, use in named:
        if listed(name, "added_in_2") or (name in _PREVIEWS and not is_old):
            yield use.node.lineno, "uses tf." + name


def _names() -> Iterator[str]:
    return ("tensorflow." + name for name in (*table()["changed_in_2"], *TAKEN_FROM_KERAS))


SHIMS = [
    MeaningRule(
        "tf.v1_meanings",
        ".tf1.meanings:derive",
        names=_names,
        under=("tensorflow",),
        excluding=NOT_VERSIONED,
        changed="2.0",
        reason="TensorFlow 2 gave this name other arguments or another meaning; tf.compat.v1 has the old one.",
        fix="import tensorflow.compat.v1 as tf",
    ),
    Clue("tensorflow", before="2.0", find=_old_keywords),
    Clue("tensorflow", since="2.0", find=_new_names),
]
