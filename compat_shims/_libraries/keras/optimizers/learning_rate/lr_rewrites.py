"""An optimizer's `lr` is its `learning_rate`."""

import ast
from typing import Iterator, List

from compat_shims.checking import Draft, Edit, Finding, Subject
from compat_shims.toolkit import SILENT, keyword, last_name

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
    assigned = _assigned_rates(subject)
    known = [node for node in assigned if subject.objects.is_member(node, _OPTIMIZER)]
    # What is assigned to `lr` of an object that may be an optimizer has to be read under the same name.
    if any(last_name(node.value) != "self" for node in assigned if node not in known):
        return
    for node in (*known, *subject.facts.attributes.get("lr", ())):
        if subject.objects.is_member(node, _OPTIMIZER):
            with draft.attempt():
                yield [draft.attribute_renamed(node, "learning_rate")]


def find_assignments(subject: Subject) -> Iterator[Finding]:
    for node in _assigned_rates(subject):
        if subject.objects.is_member(node, _OPTIMIZER) or last_name(node.value) == "optimizer":
            shim = subject.entry("keras.optimizers.Optimizer.lr.assignment")
            yield subject.finding(node, SILENT, ".lr", shim.reason, shim)


def _assigned_rates(subject: Subject) -> List[ast.Attribute]:
    nodes = subject.nodes if "lr" in subject.facts.stored else ()
    attributes = (node for node in nodes if isinstance(node, ast.Attribute))
    return [node for node in attributes if node.attr == "lr" and isinstance(node.ctx, ast.Store)]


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
