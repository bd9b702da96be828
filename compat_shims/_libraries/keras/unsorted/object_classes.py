"""The classes of what Keras's functions return, and of what a program takes out of Keras's objects."""

import ast
from functools import lru_cache
from typing import Any, Iterable, Optional, Set

from compat_shims.checking import Subject
from compat_shims.toolkit import (
    Facts,
    last_name,
)

_LAYER, _OPTIMIZER = "keras.layers.Layer", "keras.optimizers.Optimizer"


def as_built(cls: Any) -> Any:
    """Given its inputs and outputs, keras.Model makes an object of a subclass that has more members."""
    subclasses: Iterable[type] = cls.__subclasses__() if isinstance(cls, type) and cls.__name__ == "Model" else ()
    return next((each for each in subclasses if each.__name__ == "Functional"), cls)


def guessed_class(subject: Subject, node: ast.expr) -> Optional[str]:
    """By its spelling alone, for an object that cannot be traced. That is enough to report on, and not to rewrite."""
    if not subject.runs("keras", ">=2"):
        return None
    if isinstance(node, ast.Attribute):
        return _OPTIMIZER if node.attr == "optimizer" and last_name(node.value) == "model" else None
    if isinstance(node, ast.Call):
        return _LAYER if last_name(node.func) == "get_layer" else None
    if isinstance(node, ast.Subscript):
        return _LAYER if _is_layers(node.value) else None
    return _LAYER if isinstance(node, ast.Name) and node.id in _loops_over_layers(subject.facts) else None


@lru_cache(maxsize=1)
def _loops_over_layers(facts: Facts) -> Set[str]:
    nodes = ast.walk(facts.tree) if "layers" in facts.attributes else ()
    loops = (each for each in nodes if isinstance(each, (ast.For, ast.comprehension)))
    return {last_name(each.target) for each in loops if _is_layers(each.iter)}


def _is_layers(node: ast.expr) -> bool:
    return isinstance(node, ast.Attribute) and node.attr == "layers"
