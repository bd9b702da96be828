"""Syntax that works only with TensorFlow 2's behaviour, in a program that does not switch it on."""

import ast
from typing import Iterator, Tuple

from compat_shims.toolkit import Facts, Source

_OTHER_TENSORS = ("torch", "paddle", "mindspore", "oneflow", "megengine")


def find(source: Source) -> Iterator[Tuple[int, str]]:
    facts = source.facts
    methods = {call.func.attr: call.lineno for call in facts.calls if isinstance(call.func, ast.Attribute)}
    if "numpy" in methods and not any(use.name.partition(".")[0] in _OTHER_TENSORS for use in facts.uses):
        yield methods["numpy"], "calls .numpy()"
    if any(use.name.startswith("tensorflow.compat.v1") for use in facts.uses) or "get_session" in methods:
        return
    if "GradientTape" in methods and ("apply_gradients" in methods or "assign_sub" in methods):
        yield methods["GradientTape"], "trains with a GradientTape and no session"
    if "as_numpy_iterator" in methods:
        yield methods["as_numpy_iterator"], "calls .as_numpy_iterator()"
    if any(use.name.startswith("tensorflow.keras") for use in facts.uses):
        yield from _long_metric_names(facts)
    if any(use.name.startswith("tensorflow.data") for use in facts.uses):
        yield from _loops_over_datasets(facts)


def _long_metric_names(facts: Facts) -> Iterator[Tuple[int, str]]:
    """TensorFlow 1 reports the metric "accuracy" as "acc"."""
    keywords = [keyword for call in facts.calls for keyword in call.keywords]
    if not any(keyword.arg == "metrics" and "'accuracy'" in ast.dump(keyword.value) for keyword in keywords):
        return
    asked = [keyword.value for keyword in keywords if keyword.arg == "monitor"]
    subscripts = (node for node in ast.walk(facts.tree) if isinstance(node, ast.Subscript))
    asked += [node for node in subscripts if getattr(node.value, "attr", "") == "history"]
    for node in asked:
        if any(repr(name) in ast.dump(node) for name in ("accuracy", "val_accuracy")):
            yield node.lineno, "calls the metric accuracy, not acc"


def _loops_over_datasets(facts: Facts) -> Iterator[Tuple[int, str]]:
    """At the top level only, since a function may be traced."""
    for node in ast.iter_child_nodes(facts.tree):
        if isinstance(node, ast.For):
            method = getattr(getattr(node.iter, "func", None), "attr", "")
            if method in ("take", "batch", "prefetch"):
                yield node.lineno, f"calls .{method}() to loop over a dataset"
