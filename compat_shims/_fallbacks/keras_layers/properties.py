"""Properties that Keras 3 still has, but that refuse an assignment, raise too early, or say something else."""

import ast
import sys
from typing import Any, Callable, List

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Change


def allow_assignment(change: Change) -> None:
    import keras
    from keras.src.layers.convolutional.base_conv import BaseConv

    def allow(owner: type, name: str, assign: Callable[[Any, Any], object]) -> None:
        def setter(layer: Any, value: Any) -> None:
            change.note(f"Accepting the assignment to .{name}.")
            assign(layer, value)

        original = vars(owner).get(name)
        if isinstance(original, property) and original.fset is None:
            change.set(owner, name, original.setter(setter))

    def list_weights(trainable: bool, layer: Any, values: Any) -> None:
        from compat_shims._fallbacks.keras_layers.tracking import assign_weights

        assign_weights(trainable, layer, values)

    allow(keras.layers.Layer, "trainable_weights", lambda layer, values: list_weights(True, layer, values))
    allow(keras.layers.Layer, "non_trainable_weights", lambda layer, values: list_weights(False, layer, values))
    allow(keras.layers.Embedding, "embeddings", lambda layer, value: _store(layer, "embeddings", value))
    for owner in (keras.layers.Dense, BaseConv):
        allow(owner, "kernel", lambda layer, value: _store(layer, "kernel", value))


def _store(layer: Any, name: str, value: Any) -> None:
    """The property itself refuses to answer until the layer is built, which is too late for the rest of `build`."""
    setattr(layer, "_" + name, value)
    if not layer.built and value is not None:
        vars(layer)["built"] = True


def sequential_ends(change: Change) -> None:
    import keras

    def end(name: str) -> property:
        inherited = getattr(keras.Sequential, name)

        def get(model: Any) -> Any:
            is_own = not model._inbound_nodes or age.of(model)
            if is_own and model._functional is not None and toolkit.is_needed(sys._getframe(1), "keras"):
                change.note()
                return getattr(model._functional, name)
            return inherited.fget(model)

        return property(get, doc=inherited.__doc__)

    for name in ("input", "output"):
        change.set(keras.Sequential, name, end(name))


def weight_names(change: Change) -> None:
    import keras

    code = change.code
    if code is None or code.facts is None or "name" not in code.facts.attributes or not age.CodeAge(code).is_old:
        return
    inherited = keras.Variable.name
    if inherited.fget.__module__ == __name__:
        return

    def name(variable: Any) -> str:
        asker = age.CodeAge(toolkit.frame_code(sys._getframe(1)))
        if not asker.is_old:
            return inherited.fget(variable)
        change.note(because=asker.because())
        parts = variable.path.split("/")
        # The weights of a Sequential model's layers did not carry the model's name.
        return "/".join(parts[1:] if len(parts) > 2 and parts[0].startswith("sequential") else parts) + ":0"

    change.set(keras.Variable, "name", property(name))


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
