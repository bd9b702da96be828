"""The classes of what Keras's functions return, and of what a program takes out of Keras's objects."""

import ast
import re
from typing import Iterable, Optional

from compat_shims._runtime.guards import last_name

_MODEL, _LAYER, _OPTIMIZER = "keras.Model", "keras.layers.Layer", "keras.optimizers.Optimizer"

RESULTS = [
    (
        re.compile(
            r"keras\..*\b(load_model|model_from_\w+|clone_model|multi_gpu_model|applications\.(\w+\.)?[A-Z]\w+)$"
        ),
        _MODEL,
    ),
    (re.compile(r"keras\.optimizers\.get$"), _OPTIMIZER),
]
# The class of the whole, the way to the part, and the part's class.
PARTS = [
    (_MODEL, ".optimizer", _OPTIMIZER),
    (_MODEL, ".layers[]", _LAYER),
    (_MODEL, ".get_layer()", _LAYER),
    ("keras.callbacks.Callback", ".model", _MODEL),
]


def guessed_class(node: ast.expr, nodes: Iterable[ast.AST]) -> Optional[str]:
    """By its spelling alone, for an object that cannot be traced. That is enough to report on, and not to rewrite."""
    if isinstance(node, ast.Attribute):
        return _OPTIMIZER if node.attr == "optimizer" and last_name(node.value) == "model" else None
    if isinstance(node, ast.Call):
        return _LAYER if last_name(node.func) == "get_layer" else None
    if isinstance(node, ast.Subscript):
        return _LAYER if _is_layers(node.value) else None
    loops = (each for each in nodes if isinstance(each, (ast.For, ast.comprehension)))
    return (
        _LAYER if any(_is_layers(each.iter) and last_name(each.target) == last_name(node) for each in loops) else None
    )


def _is_layers(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "layers"
