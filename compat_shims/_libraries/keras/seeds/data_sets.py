"""The loaders that shuffled their samples with NumPy's global generator, and so reseeded it."""

from types import FunctionType
from typing import Any

import numpy as np

from compat_shims._libraries.keras.seeds import schemes
from compat_shims._libraries.tensorflow.shared.views import View
from compat_shims.toolkit import Call

_SUBJECT = "Whether load_data reseeds NumPy"


def load_data(call: Call) -> Any:
    age, loader = schemes.caller(), call.function
    # tf.keras stopped in TensorFlow 2.3, which is its version 2.4.
    if not isinstance(loader, FunctionType) or not _is_before(age, "2.4" if age.is_tf_keras else "2.2.5"):
        return call.proceed()
    call.note(because=age.because())
    # A copy of the loader, so that no other code sees this NumPy.
    namespace = dict(loader.__globals__, np=View(np, random=View(np.random, RandomState=_global_generator)))
    call.function = FunctionType(loader.__code__, namespace, loader.__name__, loader.__defaults__, loader.__closure__)
    call.function.__kwdefaults__ = loader.__kwdefaults__
    return call.proceed()


def _is_before(age: Any, version: str) -> bool:
    """A program that set no seed does not count on its numbers, so it is spared the warning."""
    return bool(age.is_old and age.precedes(version, _SUBJECT if schemes.is_numpy_seeded() else ""))


def _global_generator(seed: Any) -> Any:
    np.random.seed(seed)
    return np.random
