"""What Keras 3 changed for those who write their own layers."""

import ast
from functools import partial
from typing import Any, Callable, Iterator, Tuple

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER, USERS_LAYER
from compat_shims._libraries.keras.shared import internals
from compat_shims.shim import Adapt, Clue, Patch, Step
from compat_shims.toolkit import Change, Source

# Properties without a setter, whose names Keras 2 left free.
_NEW_IN_LAYERS = "path input_dtype quantization_mode metrics_variables"
_NEW_IN_ATTENTION = """num_heads key_dim value_dim dropout use_bias attention_axes query_dense key_dense value_dense
    output_dense"""


def allow_assignment(change: Change) -> None:
    import keras
    from keras.src.layers.convolutional.base_conv import BaseConv

    def allow(owner: type, name: str, assign: Callable[[Any, Any], object]) -> None:
        def setter(layer: Any, value: Any) -> None:
            assign(layer, value)
            change.note(f"Accepting the assignment to .{name}.")

        original = vars(owner).get(name)
        if isinstance(original, property) and original.fset is None:
            change.set(owner, name, original.setter(setter))

    def list_weights(trainable: bool, layer: Any, values: Any) -> None:
        from compat_shims._libraries.keras.layers.subclasses.own_weights import assign_weights

        assign_weights(trainable, layer, values)

    def set_apart(name: str, layer: Any, value: Any) -> None:
        from compat_shims._libraries.keras.layers.subclasses.taken_names import assign

        assign(change, name, layer, value)

    allow(keras.layers.Layer, "trainable_weights", partial(list_weights, True))
    allow(keras.layers.Layer, "non_trainable_weights", partial(list_weights, False))
    allow(keras.layers.Embedding, "embeddings", partial(_store, internals.embeddings))
    for name in ("inputs", "outputs"):
        allow(keras.Function, name, partial(_store_early, name))
    for owner, names in ((keras.layers.Layer, _NEW_IN_LAYERS), (keras.layers.MultiHeadAttention, _NEW_IN_ATTENTION)):
        for name in names.split():
            allow(owner, name, partial(set_apart, name))
    for owner in (keras.layers.Dense, BaseConv):
        allow(owner, "kernel", partial(_store, internals.kernel))


def _store(row: internals.Private, layer: Any, value: Any) -> None:
    """The property itself refuses to answer until the layer is built, which is too late for the rest of `build`."""
    row.set(layer, value)
    if not layer.built and value is not None:
        vars(layer)["built"] = True


def _store_early(name: str, model: Any, value: Any) -> None:
    """A subclass may list its inputs before it passes them to Model's constructor."""
    if internals.operations.get(model) is not None:
        raise AttributeError(f"The {name} of a model cannot be changed. Make another model from the tensors.")
    vars(model)["_" + name] = value


def _name(node: Any) -> str:
    return str(getattr(node, "attr", None) or getattr(node, "id", ""))


def _subclasses(source: Source) -> Iterator[ast.ClassDef]:
    return (node for node in source.nodes(ast.ClassDef) if any(map(source.own_paths, node.bases)))


def raw_variables(source: Source) -> Iterator[Tuple[int, str]]:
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


def listed_weights(source: Source) -> Iterator[Tuple[int, str]]:
    for cls in _subclasses(source) if "trainable_weights" in source.facts.stored else ():
        for node in ast.walk(cls):
            if isinstance(node, ast.Attribute) and node.attr == "trainable_weights" and isinstance(node.ctx, ast.Store):
                if _name(node.value) == "self":
                    yield node.lineno, "assigns to trainable_weights"


def keras_1_shape_method(source: Source) -> Iterator[Tuple[int, str]]:
    for cls in _subclasses(source) if "get_output_shape_for" in source.facts.defined else ():
        for method in cls.body:
            if isinstance(method, ast.FunctionDef) and method.name == "get_output_shape_for":
                yield method.body[0].lineno, "defines get_output_shape_for"


SHIMS = [
    Step(
        "keras.layers.Layer.subclasses",
        f"{__name__}.build_and_call:adapt",
        of=USERS_LAYER,
        versions=">=3",
        reason="Keras 3 changed how a layer makes its weights, gets its shapes and has its call() traced.",
        fix="make weights with add_weight in build(), treat shapes as tuples, and branch with keras.ops.cond",
    ),
    Step(
        "keras.layers.Layer.build.tensor_shapes",
        f"{__name__}.tensor_shapes:restore",
        of=OLD_LAYER,
        versions=">=3",
        reason="tf.keras gave build() a TensorShape, and Keras 3 gives it a tuple.",
        fix="treat shapes as tuples, and tell several inputs from one by the type of the first item",
    ),
    Step(
        "keras.layers.Layer.subclasses.attributes",
        f"{__name__}.own_attributes:restore",
        of=USERS_LAYER,
        versions=">=3",
        reason="Keras 3 gives other meanings to some assignments to a layer's attributes.",
        fix="assign each sublayer once, do not name an attribute _layers, and read lists back from the layer",
    ),
    Adapt(
        "keras.layers.Layer.decorated_constructor",
        f"{__name__}.classes:allow_decorated_constructor",
        wraps="keras.layers.Layer.__new__",
        changed="3.0",
        for_old_code=True,
        reason="Keras 3 fails on a layer whose __init__ is wrapped by a decorator that takes only *args and **kwargs.",
        fix="give the decorator's wrapper a first parameter, self",
    ),
    Patch(
        "keras.layers.Layer.subclasses.assignments",
        allow_assignment,
        versions=">=3",
        reason="A layer could assign its lists of weights, its kernel, and other names that are now read-only.",
        fix="make weights with add_weight in build(), under names of your own",
        symptom="property 'trainable_weights' of 'Layer' object has no setter",
    ),
    Adapt(
        "keras.layers.Layer.compute_output_shape",
        f"{__name__}.shapes:default_output_shape",
        changed="3.0",
        reason="Keras 2 worked out the shape for a layer that did not say.",
        fix="define compute_output_shape",
        symptom="does not have a `compute_output_shape` method implemented",
    ),
    Step(
        "keras.layers.Lambda.compute_output_spec",
        f"{__name__}.shapes:trace_lambda",
        of=OLD_LAYER,
        versions=">=3",
        reason="Keras 2 ran a Lambda's function to learn its outputs, whatever output_shape= said.",
        fix="pass the right output_shape=",
    ),
    Clue("keras", before="3.0", find=raw_variables, is_hint=True),
    Clue("keras", before="2.4", find=listed_weights),
    Clue("keras", before="2.3", find=keras_1_shape_method, is_hint=True),
]
