"""Names that both `tf` and `tf.compat.v1` have, for different things, and the syntax that tells which is meant."""

from typing import Any, Iterator, Tuple

from compat_shims._catalog.tensorflow.v1._public_names import NOT_VERSIONED, TAKEN_FROM_KERAS, listed, relative, table
from compat_shims._entries import Clue, MeaningRule

# In TensorFlow 1.14 and 1.15 too, but only as a preview of TensorFlow 2.
_PREVIEWS = ("function", "Module")


def _named(facts: Any) -> Iterator[Tuple[str, Any]]:
    return ((relative(use.name), use) for use in facts.uses if relative(use.name) and not use.conditional)


def _old_keywords(facts: Any) -> Iterator[Tuple[int, str]]:
    for name, use in _named(facts):
        gone = table()["keywords_removed_in_2"].get(name, "").split()
        for keyword in use.call.keywords if use.call else ():
            if keyword.arg in gone:
                yield use.node.lineno, f"passes {keyword.arg}= to tf.{name}"


def _new_names(facts: Any) -> Iterator[Tuple[int, str]]:
    named = list(_named(facts))
    is_old = any(listed(name, "removed_in_2") or name.startswith("contrib") for name, _ in named)
    # With a name that only TensorFlow 1 has, the file is a port left unfinished, whose other calls are still old.
    for name, use in () if is_old or any(_old_keywords(facts)) else named:
        if listed(name, "added_in_2") or name in _PREVIEWS:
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
