"""Idioms of training code that date it. Each finder gives pairs of line and description."""

import ast
from typing import Any, Iterator, List, Tuple

from compat_shims.toolkit import Rank, Source

Sightings = Iterator[Tuple[Any, ...]]


def optimizer_lr(source: Source) -> Sightings:
    for node in source.facts.attributes.get("lr", ()):
        if any(path.endswith(".optimizer") or ".optimizers." in path for path in source.own_paths(node.value)):
            rank = source.rank_of(node, False)
            if rank:
                yield node.lineno, "uses an optimizer's lr", rank < Rank.PROOF


def callback_validation_data(source: Source) -> Sightings:
    for node in source.facts.attributes.get("validation_data", ()):
        if any(".callbacks." in path for path in source.own_paths(node.value)) and source.rank_of(node, False):
            yield node.lineno, "reads a callback's self.validation_data"


def standalone_learning_rate(source: Source) -> Sightings:
    """tf.keras took this keyword some releases earlier, so only `keras` itself counts."""
    for use in source.uses:
        if use.call and use.name.startswith("keras.optimizers."):
            if any(each.arg == "learning_rate" for each in use.call.keywords):
                yield use.node.lineno, "passes learning_rate="


def legacy_optimizers(source: Source) -> Sightings:
    """Keras 3 has the module and its base class, for code that only tests against them."""
    for use in source.uses:
        _, legacy, name = use.name.partition("keras.optimizers.legacy.")
        if legacy and not isinstance(use.node, ast.ImportFrom):
            yield (
                use.node.lineno,
                "uses keras.optimizers.legacy",
                name == "Optimizer" and not _is_base(source, use.node),
            )


def frozen_then_trained(source: Source) -> Sightings:
    """A model that is frozen for good, and yet trained further down: Keras 2's way to write a GAN."""
    attributes = source.facts.attributes
    if "train_on_batch" not in attributes or len(attributes.get("compile", ())) < 2:
        return
    assignments: List[Any] = source.nodes(ast.Assign)
    switches = [node for node in assignments if getattr(node.targets[0], "attr", "") == "trainable"]
    if all(getattr(node.value, "value", None) is False for node in switches):
        for switch in switches:
            model = _last_name(switch.targets[0].value)
            later = [use for use in attributes["train_on_batch"] if use.lineno > switch.lineno]
            recompiled = [use for use in attributes["compile"] if use.lineno > switch.lineno]
            if model in {_last_name(use.value) for use in later} - {_last_name(use.value) for use in recompiled}:
                yield switch.lineno, f"freezes {model} and still trains it"


def _is_base(source: Source, node: ast.AST) -> bool:
    return any(node in cls.bases for cls in source.nodes(ast.ClassDef))


def _last_name(node: Any) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))
