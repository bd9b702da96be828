"""Names that both `tf` and `tf.compat.v1` have, for different things, and the syntax that tells which is meant."""

import ast
from typing import Any, Iterator, Tuple

from compat_shims._catalog.tensorflow.v1._public_names import NOT_VERSIONED, TAKEN_FROM_KERAS, listed, plain_uses, table
from compat_shims._entries import Clue, MeaningRule

# In TensorFlow 1.14 and 1.15 too, but only as a preview of TensorFlow 2.
_PREVIEWS = ("function", "Module")
_SURELY_OLD = ("Session", "InteractiveSession", "placeholder", "contrib", "enable_eager", "get_variable", "train.Saver")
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


def _old_keywords(facts: Any) -> Iterator[Tuple[int, str]]:
    for name, use in plain_uses(facts):
        gone = table()["keywords_removed_in_2"].get(name, "").split()
        for keyword in use.call.keywords if use.call else ():
            if keyword.arg in gone:
                yield use.node.lineno, f"passes {keyword.arg}= to tf.{name}"


def _new_names(facts: Any) -> Iterator[Tuple[int, str]]:
    named = plain_uses(facts)
    is_old = any(name.startswith(_SURELY_OLD) for name, _ in named)
    for name, use in named:
        if listed(name, "added_in_2") or (name in _PREVIEWS and not is_old):
            yield use.node.lineno, "uses tf." + name


def _reads_eagerly(facts: Any) -> Iterator[Tuple[int, str]]:
    """TensorFlow 1 had to be asked for that, by the script itself or by an earlier cell."""
    is_cell = facts.scope.parent is not None
    if (
        "numpy" not in facts.attributes
        or is_cell
        or any("eager" in use.name or "enable_v2" in use.name for use in facts.uses)
    ):
        return
    if not any(use.name.partition(".")[0] in ("torch", "paddle") for use in facts.uses):
        statements = [node for node in facts.tree.body if not hasattr(node, "body")]
        outermost = {node for statement in statements for node in ast.walk(statement)}
        yield from (
            (node.lineno, "calls .numpy()")
            for node in facts.attributes["numpy"]
            if node in outermost and _is_called(node, facts)
        )


def _is_called(node: Any, facts: Any) -> bool:
    return any(call.func is node for call in facts.calls)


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
    Clue("tensorflow", since="2.0", find=_new_names),
    Clue("tensorflow", since="2.0", find=_reads_eagerly),
]
