"""`keras.optimizers.legacy` on Keras 3: today's classes, marked so that they get the old update formulas."""

from typing import Any

import keras

from compat_shims.toolkit import Call


def _legacy(name: str) -> Any:
    base = getattr(keras.optimizers, name)
    # A saved model then names the built-in class, and loads without us.
    return type(name, (base,), {"_is_legacy": True, "__module__": base.__module__})


SGD = _legacy("SGD")
RMSprop = _legacy("RMSprop")
Adagrad = _legacy("Adagrad")
Adadelta = _legacy("Adadelta")
Adam = _legacy("Adam")
Adamax = _legacy("Adamax")
Nadam = _legacy("Nadam")
Ftrl = _legacy("Ftrl")


def choose(call: Call) -> Any:
    if "use_legacy_optimizer" not in call.kwargs:
        return call.proceed()
    call.note()
    is_wanted = call.kwargs.pop("use_legacy_optimizer")
    optimizer = call.proceed()
    legacy: Any = globals().get(type(optimizer).__name__)
    is_made_here = not any(optimizer is each for each in (*call.args, *call.kwargs.values()))
    if is_wanted and is_made_here and type(optimizer) in getattr(legacy, "__bases__", ()):
        return legacy.from_config(optimizer.get_config())
    return optimizer
