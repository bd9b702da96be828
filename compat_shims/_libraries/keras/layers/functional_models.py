"""Making a model from its inputs and outputs, and getting at its layers, the old way."""

import ast
import sys
from typing import Any, List

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import passed_on, plain_name
from compat_shims.shim import Adapt, Patch
from compat_shims.toolkit import Call, Change, argument, name_positionals, set_argument


def initialize(call: Call) -> Any:
    """`Model(input=, output=)` and `Model(inputs, outputs, name)` are not recognised as functional."""
    import keras

    model = call.instance
    has_name_third = len(call.args) == 3 and isinstance(call.args[2], str) and type(model) is keras.Model
    if has_name_third:
        call.note("The third positional argument is the name.")
        name_positionals(call, ("inputs", "outputs", "name"))
    is_graph = {"inputs", "outputs"} <= {*call.kwargs} or (len(call.args) == 1 and "outputs" in call.kwargs)
    if not is_graph or type(model) is not keras.Model:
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


def popping_layers(change: Change) -> None:
    from keras.src.models.functional import Functional

    code = change.code
    pops = code.facts.attributes.get("pop", ()) if code and code.facts else ()
    if not any(isinstance(node.value, ast.Attribute) and node.value.attr == "layers" for node in pops):
        return
    inherited = vars(Functional)["layers"]

    def layers(model: Any) -> Any:
        # Keras itself goes on seeing every layer of the graph.
        if sys._getframe(1).f_globals.get("__name__", "").startswith(("keras.", "compat_shims.")):
            return inherited.fget(model)
        return _Layers(inherited.fget(model), vars(model).setdefault("_popped_layers", []), change)

    if inherited.fget.__module__ != __name__:
        change.set(Functional, "layers", inherited.getter(layers))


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
]
