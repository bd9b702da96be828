"""The classes of what Keras's functions return, and of what a program takes out of Keras's objects."""

import ast
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Iterable, Optional, Set

from compat_shims.shim import Classes
from compat_shims.toolkit import Facts, last_name

if TYPE_CHECKING:
    from compat_shims.checking import Subject

_MODEL, _LAYER, _OPTIMIZER = "keras.Model", "keras.layers.Layer", "keras.optimizers.Optimizer"
_LISTS_OF_WEIGHTS = "weights trainable_weights variables trainable_variables"
_MAKES_MODEL = r"keras\..*\b(load_model|model_from_\w+|clone_model|multi_gpu_model|applications\.(\w+\.)?[A-Z]\w+)$"


def _as_built(cls: Any) -> Any:
    """Given its inputs and outputs, keras.Model makes an object of a subclass that has more members."""
    subclasses: Iterable[type] = cls.__subclasses__() if isinstance(cls, type) and cls.__name__ == "Model" else ()
    return next((each for each in subclasses if each.__name__ == "Functional"), cls)


def _guessed_class(subject: "Subject", node: ast.expr) -> Optional[str]:
    """By its spelling alone, for an object that cannot be traced. That is enough to report on, and not to rewrite."""
    if not subject.runs("keras", ">=2"):
        return None
    from compat_shims._libraries.keras.shared.symbolic_values import symbolic_values

    if subject.once(symbolic_values).holds(node):
        return "keras.KerasTensor"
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


SHIMS = [
    Classes(
        "keras",
        results=[(_MAKES_MODEL, _MODEL), (r"keras\.optimizers\.get$", _OPTIMIZER)],
        parts=[
            (_MODEL, ".optimizer", _OPTIMIZER),
            (_MODEL, ".layers[]", _LAYER),
            (_MODEL, ".get_layer()", _LAYER),
            *((_LAYER, f".{each}[]", "keras.Variable") for each in _LISTS_OF_WEIGHTS.split()),
            ("keras.callbacks.Callback", ".model", _MODEL),
        ],
        subclassed=[_MODEL],
        guess=_guessed_class,
        as_built=_as_built,
    ),
]
