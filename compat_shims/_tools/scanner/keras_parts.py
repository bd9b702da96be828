"""The class of what a program takes out of a Keras model."""

import ast
from typing import Any, Set

from compat_shims._runtime.guards import last_name
from compat_shims._tools.scanner import objects
from compat_shims._tools.scanner.subjects import Subject


def classes(subject: Subject, node: ast.expr) -> Set[Any]:
    if not subject.runs("keras", ">=2"):
        return set()
    if isinstance(node, ast.Attribute) and node.attr == "optimizer":
        is_models = last_name(node.value) == "model" or subject.objects.is_instance(node.value, "keras.Model")
        return {objects.value_of("keras.optimizers.Optimizer")} if is_models else set()
    return {objects.value_of("keras.layers.Layer")} if _is_layer(subject, node) else set()


def _is_layer(subject: Subject, node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return last_name(node.func) == "get_layer"
    if isinstance(node, ast.Subscript):
        return _is_layers(node.value)
    loops = (each for each in subject.nodes if isinstance(each, (ast.For, ast.comprehension)))
    return isinstance(node, ast.Name) and any(
        _is_layers(each.iter) and last_name(each.target) == node.id for each in loops
    )


def _is_layers(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "layers"
