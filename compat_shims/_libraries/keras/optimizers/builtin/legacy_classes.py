"""`keras.optimizers.legacy` on Keras 3: today's classes, marked so that they get the old update formulas."""

from typing import Any

import keras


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
