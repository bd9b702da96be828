"""An optimizer's `lr` is its `learning_rate`, and the legacy optimizers are gone."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Subject
from compat_shims.toolkit import (
    keyword,
    last_name,
    passed,
)

_OPTIMIZER = "keras.optimizers.Optimizer"
# Their legacy and their current update rules are the same.
_UNCHANGED = ("SGD", "Adam")
_COMMON_KEYWORDS = {"learning_rate", "momentum", "nesterov", "beta_1", "beta_2", "epsilon", "amsgrad"}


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
        yield from _legacy(subject, draft)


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


def _legacy(subject: Subject, draft: Draft) -> Iterator[List[Edit]]:
    """Only an optimizer made for one `compile` is sure to need nothing that the new class lacks."""
    for compile_call, _ in subject.method_calls("keras.Model", "compile"):
        call = passed(compile_call, 0, "optimizer")
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr in _UNCHANGED:
            module = call.func.value
            is_plain = len(call.args) < 2 and {each.arg for each in call.keywords} <= _COMMON_KEYWORDS
            if (
                is_plain
                and any(use.call is call for use in subject.uses)
                and isinstance(module, ast.Attribute)
                and (last_name(module.value), module.attr) == ("optimizers", "legacy")
            ):
                with draft.attempt():
                    yield [draft.replacing(module, draft.text(module.value))]
