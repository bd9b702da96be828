"""Ways of writing layers that date a file."""

import ast
from typing import Any, Iterator, Tuple

Sighting = Tuple[int, str]
_BASES = ("Layer", "Model")


def _name(node: Any) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _is_text(node: Any) -> bool:
    return isinstance(vars(node).get("value", vars(node).get("s")), str)


def _subclasses(facts: Any) -> Iterator[ast.ClassDef]:
    for node in ast.walk(facts.tree):
        if isinstance(node, ast.ClassDef) and any(_name(base) in _BASES for base in node.bases):
            yield node


def name_first(facts: Any) -> Iterator[Sighting]:
    for call in facts.calls:
        if _name(call.func) == "add_weight" and call.args and _is_text(call.args[0]):
            yield call.lineno, "passes add_weight a name first"


def raw_variables(facts: Any) -> Iterator[Sighting]:
    """Keras 3 would not train such a weight, unless the code lists it for the optimizer itself."""
    makers = {id(use.call) for use in facts.uses if use.name.endswith(("tensorflow.Variable", "backend.variable"))}
    if not makers:
        return
    listed = {_name(item) for node in ast.walk(facts.tree) if isinstance(node, ast.List) for item in node.elts}
    for cls in _subclasses(facts):
        for node in ast.walk(cls):
            if isinstance(node, ast.Assign) and id(node.value) in makers and isinstance(node.targets[0], ast.Attribute):
                flags = [each.value for each in getattr(node.value, "keywords", ()) if each.arg == "trainable"]
                is_frozen = any(getattr(flag, "value", None) is not True for flag in flags)
                if not is_frozen and node.targets[0].attr not in listed:
                    yield node.lineno, "keeps a tf.Variable as a layer's weight"


def listed_weights(facts: Any) -> Iterator[Sighting]:
    for cls in _subclasses(facts) if "trainable_weights" in facts.defined else ():
        for node in ast.walk(cls):
            if isinstance(node, ast.Attribute) and node.attr == "trainable_weights" and isinstance(node.ctx, ast.Store):
                yield node.lineno, "assigns to trainable_weights"


def keras_1_shape_method(facts: Any) -> Iterator[Sighting]:
    for cls in _subclasses(facts) if "get_output_shape_for" in facts.defined else ():
        yield cls.lineno, "defines get_output_shape_for"


def kernel_sides(facts: Any) -> Iterator[Sighting]:
    """`Convolution2D(32, 3, 3)`, under the name that Keras 1 had for the layer."""
    for use in facts.uses:
        if use.call and use.name.startswith("keras.") and use.name.endswith(".Convolution2D") and not use.conditional:
            sides = [ast.dump(node) for node in use.call.args[1:] if not isinstance(node, (ast.Tuple, ast.List))]
            has_keras_2_keyword = any(each.arg in ("padding", "strides", "data_format") for each in use.call.keywords)
            if len(use.call.args) == 3 and len(sides) == 2 and sides[0] == sides[1] and not has_keras_2_keyword:
                yield use.call.lineno, "passes Convolution2D a kernel's rows and columns"


def removed_packages(facts: Any) -> Iterator[Sighting]:
    """For code that binds `keras` to either Keras: neither has these any more."""
    for package in ("engine", "wrappers"):
        for node in facts.attributes.get(package, ()):
            if isinstance(node.value, ast.Name) and node.value.id == "keras":
                yield node.lineno, "uses keras." + package


def old_weight_file(facts: Any) -> Iterator[Sighting]:
    for call in facts.calls:
        if _name(call.func) == "save_weights" and "save_weights" not in facts.defined and call.args:
            path = ast.literal_eval(call.args[0]) if _is_text(call.args[0]) else ".weights.h5"
            if path.endswith((".h5", ".hdf5", ".ckpt")) and not path.endswith(".weights.h5") and not call.keywords:
                yield call.lineno, f"saves weights as {path!r}"
