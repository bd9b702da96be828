"""Ways of writing layers that date a file."""

import ast
from typing import Any, Iterator, Tuple

from compat_shims.toolkit import Source

Sighting = Tuple[Any, ...]


def _name(node: Any) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _subclasses(source: Source) -> Iterator[ast.ClassDef]:
    return (node for node in source.nodes(ast.ClassDef) if any(map(source.own_paths, node.bases)))


def name_first(source: Source) -> Iterator[Sighting]:
    for call, is_hint in source.method_calls("add_weight"):
        # Keras 3 takes the shape first, and cannot be given it twice.
        if call.args and (source.text_in(call.args[0]) or any(each.arg == "shape" for each in call.keywords)):
            yield call.lineno, "passes add_weight a name first", is_hint


def batch_input_shape(source: Source) -> Iterator[Sighting]:
    """InputLayer still takes it."""
    for call in source.facts.calls:
        if any(each.arg == "batch_input_shape" for each in call.keywords):
            paths = source.own_paths(call.func)
            if paths:
                is_own_class = not any(use.call is call for use in source.uses)
                yield call.lineno, "passes batch_input_shape=", is_own_class or paths[0].endswith(".InputLayer")


def raw_variables(source: Source) -> Iterator[Sighting]:
    """Keras 3 would not train such a weight, unless the code lists it for the optimizer itself."""
    makers = {use.call for use in source.facts.uses if use.name.endswith(("tensorflow.Variable", "backend.variable"))}
    if not makers:
        return
    listed = {_name(item) for node in source.nodes(ast.List) for item in node.elts}
    for cls in _subclasses(source):
        for node in ast.walk(cls):
            if isinstance(node, ast.Assign) and node.value in makers and isinstance(node.targets[0], ast.Attribute):
                flags = [each.value for each in getattr(node.value, "keywords", ()) if each.arg == "trainable"]
                is_frozen = any(getattr(flag, "value", None) is not True for flag in flags)
                if not is_frozen and node.targets[0].attr not in listed:
                    yield node.lineno, "keeps a tf.Variable as a layer's weight"


def listed_weights(source: Source) -> Iterator[Sighting]:
    for cls in _subclasses(source) if "trainable_weights" in source.facts.stored else ():
        for node in ast.walk(cls):
            if isinstance(node, ast.Attribute) and node.attr == "trainable_weights" and isinstance(node.ctx, ast.Store):
                if _name(node.value) == "self":
                    yield node.lineno, "assigns to trainable_weights"


def keras_1_shape_method(source: Source) -> Iterator[Sighting]:
    for cls in _subclasses(source) if "get_output_shape_for" in source.facts.defined else ():
        for method in cls.body:
            if isinstance(method, ast.FunctionDef) and method.name == "get_output_shape_for":
                yield method.body[0].lineno, "defines get_output_shape_for"


def kernel_sides(source: Source) -> Iterator[Sighting]:
    """`Convolution2D(32, 3, 3)`, under the name that Keras 1 had for the layer."""
    for use in source.uses:
        if use.call and use.name.startswith("keras.") and use.name.endswith(".Convolution2D"):
            sides = [ast.dump(node) for node in use.call.args[1:] if not isinstance(node, (ast.Tuple, ast.List))]
            has_keras_2_keyword = any(each.arg in ("padding", "strides", "data_format") for each in use.call.keywords)
            if len(use.call.args) == 3 and len(sides) == 2 and sides[0] == sides[1] and not has_keras_2_keyword:
                yield use.call.lineno, "passes Convolution2D a kernel's rows and columns"


def removed_packages(source: Source) -> Iterator[Sighting]:
    """For code that binds `keras` to either Keras: neither has these any more."""
    for package in ("engine", "wrappers"):
        for node in source.facts.attributes.get(package, ()):
            if source.paths(node.value) & {"keras", "tensorflow.keras"}:
                yield node.lineno, "uses keras." + package


def old_weight_file(source: Source) -> Iterator[Sighting]:
    for call, is_hint in source.method_calls("save_weights"):
        path = source.text_in(call.args[0]) if call.args and not call.keywords else ""
        if path.endswith((".h5", ".hdf5", ".ckpt")) and not path.endswith(".weights.h5"):
            yield call.lineno, f"saves weights as {path!r}", is_hint
