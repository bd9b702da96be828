"""Making a model from its inputs and outputs, and getting at its layers, the old way."""

import ast
import sys
from typing import Any, Callable, List, Optional

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import passed_on, plain_name
from compat_shims.shim import Adapt, Patch, Step
from compat_shims.toolkit import Call, Change, argument, frame_code, is_running, kept, name_positionals, set_argument


def initialize(call: Call) -> Any:
    """`Model(input=, output=)` and `Model(inputs, outputs, name)` are not recognised as functional."""
    import keras

    model = call.instance
    has_name_third = len(call.args) == 3 and isinstance(call.args[2], str) and type(model) is keras.Model
    if has_name_third:
        call.note("The third positional argument is the name.")
        name_positionals(call, ("inputs", "outputs", "name"))
    is_graph = {"inputs", "outputs"} <= {*call.kwargs} or (len(call.args) == 1 and "outputs" in call.kwargs)
    # Before TensorFlow 2.3, Model itself is the class of a graph of layers.
    if not is_graph or type(model) is not keras.Model or is_running("tensorflow", "<2.3"):
        return call.proceed()
    functional = next(cls for cls in keras.Model.__subclasses__() if cls.__name__ == "Functional")
    object.__setattr__(model, "__class__", functional)
    with passed_on():
        functional.__init__(model, *call.args, **call.kwargs)


def initialize_functional(call: Call) -> Any:
    if age.current().is_old:
        import keras

        for position, name in enumerate(("inputs", "outputs")):
            value = argument(call, position, name)
            flat = keras.tree.flatten(value)
            if isinstance(value, list) and len(flat) == 1 and not isinstance(value[0], dict):
                call.note("A list of one tensor stands for that tensor.")
                set_argument(call, position, name, flat[0])
    return call.proceed()


def get_layer(call: Call) -> Any:
    name = argument(call, 0, "name")
    if isinstance(name, str) and "/" in name:
        call.note()
        set_argument(call, 0, "name", plain_name(name))
    return call.proceed()


class _Layers(List[Any]):
    def __init__(self, layers: List[Any], popped: List[Any], change: Change) -> None:
        super().__init__(layer for layer in layers if not any(layer is other for other in popped))
        self.popped = popped
        self.change = change

    def pop(self, index: Any = -1) -> Any:
        layer = super().pop(index)
        caller = age.current()
        if caller.is_standalone_before("2.4", "The effect of model.layers.pop()"):
            self.change.note(because=caller.because())
            self.popped.append(layer)
        return layer


class _LayerLists:
    """The changes to `model.layers` that are in force. They share one property, which has to see who reads it."""

    popping: Optional[Change] = None
    operators: Optional[Change] = None


def popping_layers(change: Change) -> None:
    code = change.code
    pops = code.facts.attributes.get("pop", ()) if code and code.facts else ()
    if any(isinstance(node.value, ast.Attribute) and node.value.attr == "layers" for node in pops):
        _layer_lists(change).popping = change


def operators_as_layers(change: Change, layer: Any, made: age.CodeAge) -> None:
    if made.is_old and isinstance(layer, sys.modules["keras"].Function):
        _layer_lists(change).operators = change
        change.wrap("keras.Model.get_layer", _get_operator)


def _layer_lists(change: Change) -> _LayerLists:
    from keras.src.models.functional import Functional

    lists, inherited = kept(_LayerLists), vars(Functional)["layers"]

    def layers(model: Any) -> Any:
        listed, frame = inherited.fget(model), sys._getframe(1)
        # Keras itself goes on seeing every layer of the graph, and nothing else.
        if frame.f_globals.get("__name__", "").startswith(("keras.", "compat_shims.")):
            return listed
        if lists.operators and _has_operators(model) and age.CodeAge(frame_code(frame)).is_old:
            listed = _with_operators(lists.operators.note, model)
        if lists.popping:
            return _Layers(listed, vars(model).setdefault("_popped_layers", []), lists.popping)
        return listed

    if inherited.fget.__module__ != __name__:
        change.set(Functional, "layers", inherited.getter(layers))
    return lists


def _has_operators(model: Any) -> bool:
    is_old_graph = age.of(model) is not None and isinstance(model, sys.modules["keras"].Function)
    return is_old_graph and len(internals.operations(model)) > len(model.layers)


def _with_operators(note: Callable[[], object], model: Any) -> List[Any]:
    from compat_shims._libraries.keras.tensors import operator_layers

    listed = operator_layers.layers_of(model)
    if len(listed) > len(model.layers):
        note()
    return listed


def _get_operator(call: Call) -> Any:
    name, index = argument(call, 0, "name"), argument(call, 1, "index")
    if (name is None) != (index is None) and _has_operators(call.instance) and age.current().is_old:
        listed = _with_operators(bool if index is None else call.note, call.instance)
        if index is not None and index < len(listed):
            return listed[index]
        for layer in listed:
            if layer.name == name:
                return layer
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.Model",
        initialize,
        renamed={"input": "inputs", "output": "outputs"},
        changed="2.4",
        dates_code=False,
    ),
    Adapt(
        "keras.src.models.functional.Functional",
        initialize_functional,
        changed="3.0",
        reason="Keras 3 keeps the list around a model's only input or output.",
        fix="pass the tensor without a list",
    ),
    Adapt(
        "keras.Model.get_layer",
        get_layer,
        changed="3.0",
        reason='Layer names no longer contain "/".',
        fix='write "_" for "/"',
        symptom="No such layer",
    ),
    Patch(
        "keras.Model.layers",
        popping_layers,
        mentioning="pop",
        per_file=True,
        versions=">=3",
        reason="In standalone Keras 2, model.layers.pop() shortened the model's list of layers.",
        fix="index model.layers instead",
    ),
    Step(
        "keras.Model.operators_as_layers",
        operators_as_layers,
        of=OLD_LAYER,
        versions=">=3",
        reason="An operator or an index on a Keras tensor made a layer, which counted in model.layers.",
        fix="pick layers by name, and not by position",
    ),
]
