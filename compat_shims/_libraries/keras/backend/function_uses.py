"""For `check` and `fix`: whether a file uses `K.function` only to read tensors of its models."""

import ast
from typing import Iterator

from compat_shims._libraries.keras.shared.symbolic_values import symbolic_values
from compat_shims.checking import Finding, Subject
from compat_shims.toolkit import SHIM, Use

_GRAPH_FEATURES = ("set_learning_phase", "learning_phase_scope", "placeholder", "get_updates", "get_session")


def find_gradients(subject: Subject) -> Iterator[Finding]:
    """tf.keras.backend still has the name."""
    for use in _uses(subject, "gradients"):
        if use.call and subject.once(symbolic_values).is_given_to(use.call) and not _has_graph(subject):
            message = "K.gradients is given a model's symbolic tensor, which has no gradients outside a graph."
            yield subject.finding(use.node, SHIM, "keras.backend.gradients", message, fix="use tf.GradientTape")


def _has_graph(subject: Subject) -> bool:
    switches = ["disable_eager_execution(", "disable_v2_behavior("]
    return subject.runs("keras", "<3") and subject.program_mentions(switches)


def reads_only_models(subject: Subject) -> bool:
    if not subject.runs("keras", ">=3") or subject.program_mentions(_GRAPH_FEATURES):
        return False
    phases = {use.call for use in _uses(subject, "learning_phase")}
    symbolic = subject.once(symbolic_values)
    functions = [use.call for use in _uses(subject, "function")]
    listed = set()
    for call in [*functions, *(use.call for use in _uses(subject, "gradients"))]:
        if call is None or len(call.args) != 2 or call.keywords:
            return False
        parts = {part for argument in call.args for part in getattr(argument, "elts", [argument])}
        if not all(symbolic.holds(part) for part in parts - phases):
            return False
        listed |= parts
    return bool(functions) and phases <= listed


def _uses(subject: Subject, name: str) -> Iterator[Use]:
    named = (each.use for each in subject.meant() if each.use.name.endswith("keras.backend." + name))
    return (use for use in named if not isinstance(use.node, ast.ImportFrom))
