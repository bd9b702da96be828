"""Building functional and Sequential models the old way."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import passed_on, plain_name
from compat_shims.toolkit import Call, argument, name_positionals, set_argument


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


def initialize_sequential(call: Call) -> Any:
    if len(call.args) == 2 and isinstance(call.args[1], str):
        call.note("The second positional argument is the name.")
        name_positionals(call, ("layers", "name"))
    return call.proceed()


def rebuild(call: Call) -> Any:
    """Runs after each change to a Sequential model's layers."""
    import keras

    model = call.instance
    layers = model._layers
    shape = vars(layers[0]).get("_old_input") if layers else None
    if shape is not None:
        layers.insert(0, keras.layers.InputLayer(name=layers[0].name + "_input", **shape))
    elif layers and hasattr(layers[0], "branch_inputs"):
        return _connect(model, layers[0].branch_inputs, layers[0].output, layers[1:])
    try:
        previous = model._functional
        chain = [] if previous is None or not age.of(model) else list(previous._operations)
        if chain and len(chain) == len(layers) - 1 and all(old is new for old, new in zip(chain, layers)):
            # Keras 3 would call every layer again, after which `layer.output` is no longer part of the model.
            return _connect(model, previous.input, previous.output, layers[-1:])
        return call.proceed()
    except ValueError:
        if len(layers) < 2 or not vars(layers[1]).pop("_has_guessed_length", False):
            raise
    # The later layers need a fixed length, so it has to come from the data.
    del vars(layers[1])["_old_input"], layers[0]
    return call.proceed()


def build_again(call: Call) -> Any:
    """A model that knew its input ignored the shape given to `build`."""
    model, shape = call.instance, argument(call, 0, "input_shape")
    known = getattr(model._layers[0], "batch_shape", None) if model._layers and model._functional else None
    if known is None or (shape is not None and tuple(shape) == known) or not age.current().is_old:
        return call.proceed()
    call.note()
    return None


def _connect(model: Any, inputs: Any, outputs: Any, layers: Any) -> None:
    import keras

    with passed_on():
        for layer in layers:
            outputs = layer(outputs)
        model._functional = keras.Model(inputs, outputs)
    model.built = True


def get_layer(call: Call) -> Any:
    name = argument(call, 0, "name")
    if isinstance(name, str) and "/" in name:
        call.note()
        set_argument(call, 0, "name", plain_name(name))
    return call.proceed()


def reset_states(model: Any) -> None:
    for layer in model._flatten_layers(include_self=False):
        if getattr(layer, "stateful", False) and hasattr(layer, "reset_states"):
            layer.reset_states()


stateful = property(lambda model: any(vars(layer).get("stateful") for layer in model._flatten_layers()))
