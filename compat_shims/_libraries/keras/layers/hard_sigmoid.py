"""Activations that changed, and names that Keras 2 looked up among the custom objects."""

import sys
from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, argument, resolve

# A file must not be able to name just any function.
_TENSORFLOWS_OWN = """nn.crelu nn.elu nn.gelu nn.leaky_relu nn.log_softmax nn.relu nn.relu6 nn.selu nn.sigmoid
    nn.softmax nn.softplus nn.softsign nn.swish nn.tanh compat.v1.nn.softmax compat.v1.nn.log_softmax math.abs math.cos
    math.exp math.log_sigmoid math.sin math.square identity""".split()


def keras2_hard_sigmoid(x: Any) -> Any:
    from keras import ops

    return ops.clip(ops.add(ops.multiply(x, 0.2), 0.5), 0.0, 1.0)


def get(call: Call) -> Any:
    identifier = argument(call, 0, "identifier")
    if isinstance(identifier, str) and identifier == "hard_sigmoid" and not _is_from_description():
        caller = age.current()
        if caller.precedes("3.0", "The slope of hard_sigmoid"):
            call.note('"hard_sigmoid" has the slope 0.2, not 1/6.', because=caller.because())
            return keras2_hard_sigmoid
    return call.proceed()


def get_custom(call: Call) -> Any:
    identifier = argument(call, 0, "identifier")
    if not isinstance(identifier, str):
        return call.proceed()
    import keras

    custom = keras.saving.get_registered_object(identifier)
    if custom is None:
        return call.proceed()
    try:
        built_in = call.proceed()
    except ValueError:
        pass
    else:
        if not age.current().is_old:
            return built_in
    call.note(f"Taking {identifier!r} from the custom objects.")
    return custom() if isinstance(custom, type) else custom


def get_saved_function(call: Call) -> Any:
    saved = argument(call, 0, "identifier")
    try:
        return call.proceed()
    except TypeError:
        if isinstance(saved, dict) and str(saved.get("module")).startswith("tensorflow.python.ops."):
            for name in _TENSORFLOWS_OWN:
                function = resolve("tensorflow." + name)
                if (function.__module__, function.__name__) == (saved["module"], saved.get("config")):
                    call.note(f"Using tf.{name}.")
                    return function
        raise


def _is_from_description() -> bool:
    """In what Keras 3 saved, the name means Keras 3's function, whoever loads it."""
    frame: Any = sys._getframe()
    while frame is not None and frame.f_globals.get("__name__", "").startswith(("keras.", "compat_shims.", "wrapt.")):
        if frame.f_code.co_name == "from_config":
            return True
        frame = frame.f_back
    return False


SHIMS: Any = []
