"""Until TensorFlow 2.6, tf.keras was apart from the package `keras`, and a process can hold both."""

import sys
from typing import Optional

from compat_shims.toolkit import Call, remembered


class _Choice:
    is_bundled: Optional[bool] = None


def choose(call: Call) -> bool:
    """Our stand-ins subclass one Keras's layers, so the first to need them keeps them. False for the other one."""
    choice = remembered(_Choice)
    if choice.is_bundled is None:
        choice.is_bundled = asks_bundled(call)
    return choice.is_bundled == asks_bundled(call)


def asks_bundled(call: Call) -> bool:
    return call.shim.id.startswith("tf.")


def is_bundled() -> bool:
    return bool(remembered(_Choice).is_bundled)


def name_of(is_bundled: bool) -> str:
    if is_bundled:
        return "the Keras of TensorFlow " + sys.modules["tensorflow"].__version__
    package = sys.modules["keras"]
    return "tf-keras" if package.__name__ == "tf_keras" else f"Keras {getattr(package, '__version__', 2)}"
