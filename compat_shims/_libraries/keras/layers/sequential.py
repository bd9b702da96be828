"""A Sequential model took its input's shape from its first layer, and was a graph from then on."""

import ast
import sys
from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims import toolkit
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.shim import Adapt, Hazard, Patch, Rewrite
from compat_shims.toolkit import SHIM, Call, Change, argument, chain, is_running, name_positionals

if TYPE_CHECKING:
    from compat_shims.checking import Draft, Edit, Finding, Subject


def initialize(call: Call) -> Any:
    if len(call.args) == 2 and isinstance(call.args[1], str):
        call.note("The second positional argument is the name.")
        name_positionals(call, ("layers", "name"))
    return call.proceed()


def rebuild(call: Call) -> Any:
    """Runs after each change to a Sequential model's layers."""
    import keras

    model = call.instance
    layers = internals.layers(model)
    shape = vars(layers[0]).get("_old_input") if layers else None
    if shape is not None:
        # In Keras 3.0 this list's insert() is broken.
        layers[:0] = [keras.layers.InputLayer(name=layers[0].name + "_input", **shape)]
    elif layers and hasattr(layers[0], "branch_inputs"):
        return _connect(model, layers[0].branch_inputs, layers[0].output, layers[1:])
    try:
        previous = internals.functional(model)
        chain = [] if previous is None or not age.of(model) else previous.operations
        if chain and len(chain) == len(layers) - 1 and all(old is new for old, new in zip(chain, layers)):
            # Keras 3 would call every layer again, after which `layer.output` is no longer part of the model.
            return _connect(model, previous.input, previous.output, layers[-1:])
        call.proceed()
        if is_running("keras", "<3.7") and age.of(model) and not model.built and len(layers) > 1:
            _build_on_first_model(call, model, layers[0])
        return None
    except ValueError:
        if len(layers) < 2 or not vars(layers[1]).pop("_has_guessed_length", False):
            raise
    # The later layers need a fixed length, so it has to come from the data.
    del vars(layers[1])["_old_input"], layers[0]
    return call.proceed()


def build_again(call: Call) -> Any:
    """A model that knew its input ignored the shape given to `build`."""
    model, shape = call.instance, argument(call, 0, "input_shape")
    layers = internals.layers(model)
    known = getattr(layers[0], "batch_shape", None) if layers and internals.functional(model) else None
    if known is None or (shape is not None and tuple(shape) == known) or not age.current().is_old:
        return call.proceed()
    call.note()
    return None


def _build_on_first_model(call: Call, model: Any, first: Any) -> None:
    """The early releases of Keras 3 waited for data, even where the first layer is a model that knows its input."""
    if internals.layers(first) and hasattr(first, "input_shape"):
        call.note()
        model.build(first.input_shape)


def _connect(model: Any, inputs: Any, outputs: Any, layers: Any) -> None:
    import keras

    with passed_on():
        for layer in layers:
            outputs = layer(outputs)
        internals.functional.set(model, keras.Model(inputs, outputs))
    model.built = True


def own_ends(change: Change) -> None:
    import keras

    # Every model that is asked for its input comes through here, so better not to start than to fail later.
    internals.inbound_nodes.confirmed()
    internals.functional.confirmed()

    def end(name: str) -> property:
        inherited = getattr(keras.Sequential, name)

        def get(model: Any) -> Any:
            is_own = not internals.inbound_nodes(model) or age.of(model)
            if is_own and internals.functional(model) is not None and toolkit.is_needed(sys._getframe(1), "keras"):
                change.note()
                return getattr(internals.functional(model), name)
            return inherited.fget(model)

        return property(get, doc=inherited.__doc__)

    for name in ("input", "output"):
        change.set(keras.Sequential, name, end(name))


def _undefined_ends(subject: "Subject") -> Iterator[ast.Attribute]:
    for node in (node for end in ("input", "output") for node in subject.facts.attributes.get(end, ())):
        if subject.objects.is_instance(node.value, "keras.Sequential"):
            if not any(chain(call.func) == chain(node.value) for call in subject.facts.calls):
                yield node


def find_ends(subject: "Subject") -> Iterator["Finding"]:
    for node in _undefined_ends(subject):
        shim = subject.entry("keras.Sequential.input")
        yield subject.finding(node, SHIM, "." + node.attr, shim.reason, shim)


def list_ends(subject: "Subject", draft: "Draft") -> Iterator[List["Edit"]]:
    for node in _undefined_ends(subject):
        with draft.attempt():
            yield [draft.attribute_renamed(node, node.attr + "s[0]")]


SHIMS = [
    Adapt(
        "keras.Sequential",
        initialize,
        changed="3.0",
        reason="Its second positional argument is now trainable.",
        fix="write name=",
    ),
    Adapt(
        "keras.Sequential.build",
        build_again,
        changed="3.0",
        reason="A Sequential model that already had an input ignored this call.",
        fix="remove the call, or the model's first input shape",
        for_old_code=True,
        symptom="has already been configured to use input shape",
    ),
    Adapt(
        "keras.Sequential._maybe_rebuild",
        rebuild,
        changed="3.0",
        reason="A Sequential model took its input's shape from its first layer, and called each layer once.",
        fix="start the model with keras.Input",
    ),
    Patch(
        "keras.Sequential.input",
        own_ends,
        versions=">=3",
        reason="A Sequential model's input and output were those of its own layers, even before it was called.",
        fix="write model.inputs[0] and model.outputs[0]",
        symptom="has never been called and thus has no defined input",
    ),
    Hazard("keras", find_ends, ">=3"),
    Rewrite("keras", list_ends, ">=3"),
]
