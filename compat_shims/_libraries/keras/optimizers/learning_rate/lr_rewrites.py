"""An optimizer's `lr` is its `learning_rate`."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import keyword

_OPTIMIZER = "keras.optimizers.Optimizer"


def rewrites(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    if not subject.runs("keras", ">=2.11"):
        return
    for call in subject.facts.calls:
        if subject.objects.constructs(call, _OPTIMIZER) and not call.args and not keyword(call, "learning_rate"):
            with draft.attempt():
                yield [
                    draft.edit(*draft.keyword_span(call, each), "learning_rate")
                    for each in call.keywords
                    if each.arg == "lr"
                ]
    if subject.runs("keras", ">=3"):
        yield from _attributes(subject, draft)
        yield from _assignments(subject, draft)


def _attributes(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    for node in subject.facts.attributes.get("lr", ()):
        # A program that assigns to `lr` has to read it under the same name.
        if subject.objects.is_member(node, _OPTIMIZER) and "lr" not in subject.facts.stored:
            with draft.attempt():
                yield [draft.attribute_renamed(node, "learning_rate")]


def _assignments(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """The `set_value` that Keras 3 still ships fails on Keras 3's own variables."""
    for call in (use.call for use in subject.uses if use.call and use.name.endswith("backend.set_value")):
        if len(call.args) == 2 and _is_rate(subject, call.args[0]) and "#" not in draft.text(call):
            with draft.attempt():
                yield [draft.replacing(call, "{}.assign({})".format(*map(draft.text, call.args)))]


def _is_rate(subject: Subject, node: ast.expr) -> bool:
    return (
        isinstance(node, ast.Attribute) and node.attr == "learning_rate" and subject.objects.is_member(node, _OPTIMIZER)
    )
