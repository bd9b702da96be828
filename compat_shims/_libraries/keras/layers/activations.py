"""Activations' old arguments, and the names by which Keras 2 found an activation or another part of a layer."""

from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims.shim import Adapt, Clue, Fallback, Order
from compat_shims.toolkit import Call, argument, resolve

_GET = "keras.src.activations.get"
# A file must not be able to name just any function.
_TENSORFLOWS_OWN = """nn.crelu nn.elu nn.gelu nn.leaky_relu nn.log_softmax nn.relu nn.relu6 nn.selu nn.sigmoid
    nn.softmax nn.softplus nn.softsign nn.swish nn.tanh compat.v1.nn.softmax compat.v1.nn.log_softmax math.abs math.cos
    math.exp math.log_sigmoid math.sin math.square identity""".split()
_LAYERS_BY_NAME = ("ELU", "LeakyReLU", "PReLU", "ReLU", "Softmax", "ThresholdedReLU")


def get_custom(call: Call) -> Any:
    identifier = argument(call, 0, "identifier")
    if not isinstance(identifier, str):
        return call.proceed()
    import keras

    custom = keras.saving.get_registered_object(identifier)
    if custom is None:
        return _built_in(call, identifier)
    try:
        built_in = call.proceed()
    except ValueError:
        pass
    else:
        if not age.current().is_old:
            return built_in
    call.note(f"Taking {identifier!r} from the custom objects.")
    return custom() if isinstance(custom, type) else custom


def _built_in(call: Call, name: str) -> Any:
    try:
        return call.proceed()
    except ValueError:
        if name not in _LAYERS_BY_NAME or not call.shim.wraps.endswith("activations.get"):
            raise
    call.note(f"Using a keras.layers.{name} for {name!r}.")
    return resolve("keras.src.legacy.layers." + name if name == "ThresholdedReLU" else "keras.layers." + name)()


def get_saved_function(call: Call) -> Any:
    saved = argument(call, 0, "identifier")
    try:
        return call.proceed()
    except (TypeError, ValueError):
        # The early releases of Keras 3 say that any function is from builtins.
        if isinstance(saved, dict) and str(saved.get("module")).startswith(("tensorflow.python.ops.", "builtins")):
            for name in _TENSORFLOWS_OWN:
                function = resolve("tensorflow." + name)
                if function.__name__ == saved.get("config") and saved["module"] in (function.__module__, "builtins"):
                    call.note(f"Using tf.{name}.")
                    return function
        raise


SHIMS = [
    *(
        Adapt(
            f"{package}.{kind}.get.custom_objects",
            get_custom,
            wraps=f"{package}.{kind}.get",
            changed="3.0",
            reason="Keras 2 looked a name up among the custom objects first, and knew the activation layers by name.",
            fix="pass the object, not its name",
            symptom="Could not interpret",
        )
        for package in ("keras", "keras.src")
        for kind in ("activations", "initializers", "regularizers", "constraints")
    ),
    Adapt(
        _GET + ".saved_function",
        get_saved_function,
        wraps=_GET,
        changed="3.0",
        reason="Keras 3 saves an activation such as tf.nn.relu under a name that it cannot load.",
        fix='give the activation by its name, as in activation="relu"',
        symptom="Could not locate function",
    ),
    Order(_GET, _GET + ".hard_sigmoid", _GET + ".saved_function", _GET + ".custom_objects"),
    Order("keras.activations.get", "keras.activations.get.hard_sigmoid", "keras.activations.get.custom_objects"),
    Adapt("keras.activations.relu", renamed={"alpha": "negative_slope"}, changed="3.0", for_old_code=True),
    Fallback(
        "keras.layers.LeakyReLU.alpha",
        property(lambda layer: layer.negative_slope),
        removed="3.0",
        fix="write negative_slope",
        dates_code=False,
    ),
    Clue("keras", before="3.0", name="keras.layers.LeakyReLU", keyword="alpha", is_hint=True),
    Clue("keras", since="3.0", name="keras.layers.LeakyReLU", keyword="negative_slope"),
]
