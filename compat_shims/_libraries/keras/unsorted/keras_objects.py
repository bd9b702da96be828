"""Ways to use Keras's objects that Keras 3 dropped, in code of any age."""

import ast
from typing import Iterator

from compat_shims._libraries.keras.training import trainable_weights as clues
from compat_shims.checking import Finding, Subject
from compat_shims.toolkit import (
    SHIM,
    SILENT,
    chain,
    passed,
)


def find(subject: Subject) -> Iterator[Finding]:
    yield from _metrics_never_reset(subject)
    yield from _ends_of_sequential(subject)
    yield from _graph_optimizers(subject)
    yield from _frozen_yet_trained(subject)


def _metrics_never_reset(subject: Subject) -> Iterator[Finding]:
    if "reset_states" not in subject.facts.defined:
        return
    for cls in (node for node in subject.nodes if isinstance(node, ast.ClassDef)):
        methods = {each.name: each for each in cls.body if isinstance(each, ast.FunctionDef)}
        is_metric = any(
            subject.objects.is_subclass(subject.objects.named.get(base), "keras.Metric") for base in cls.bases
        )
        if is_metric and "reset_states" in methods and "reset_state" not in methods:
            shim, message = subject.entry("keras.metrics.Metric"), "Keras 3 never calls a metric's reset_states()."
            yield subject.finding(methods["reset_states"], SILENT, "reset_states", message, shim)


def _ends_of_sequential(subject: Subject) -> Iterator[Finding]:
    for node in (node for end in ("input", "output") for node in subject.facts.attributes.get(end, ())):
        if subject.objects.is_instance(node.value, "keras.Sequential"):
            if not any(chain(call.func) == chain(node.value) for call in subject.facts.calls):
                shim = subject.entry("keras.Sequential.input")
                yield subject.finding(node, SHIM, "." + node.attr, shim.reason, shim)


def _graph_optimizers(subject: Subject) -> Iterator[Finding]:
    for call, _ in subject.method_calls("keras.Model", "compile") if subject.code.mentions("Optimizer") else ():
        optimizer = passed(call, 0, "optimizer")
        if optimizer is not None and subject.objects.is_instance(optimizer, "tensorflow.compat.v1.train.Optimizer"):
            message, fix = "Keras 3 does not take a tf.train optimizer.", "pass one from keras.optimizers"
            yield subject.finding(call, SHIM, ".compile(optimizer=)", message, fix=fix)


def _frozen_yet_trained(subject: Subject) -> Iterator[Finding]:
    """In code of known age, each `compile` is reported instead."""
    keras = "keras"
    if subject.era(keras).suspect and not subject.era(keras).is_old():
        source = subject.source("keras")
        for line, what in clues.frozen_then_trained(source):
            message, fix = f"This line {what}, and Keras 3 then trains nothing.", "set `trainable` before each step"
            yield subject.finding(line, SILENT, "trainable", message, fix=fix)
