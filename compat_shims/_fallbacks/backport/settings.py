"""Process-wide settings and registries."""

import random
from collections import namedtuple
from typing import Any, Callable, List, Optional

import numpy as np
import tensorflow as tf

from compat_shims.toolkit import resolve

PhysicalDevice = namedtuple("PhysicalDevice", "name device_type")


def set_random_seed(seed: int) -> None:
    if not isinstance(seed, int):
        raise ValueError(f"the seed must be an integer, not {seed!r}")
    random.seed(seed)
    np.random.seed(seed)
    resolve("tf.python.framework.random_seed.set_random_seed")(seed)


def version() -> str:
    return tf.keras.__version__ if hasattr(tf.keras, "__version__") else resolve("keras.__version__")


def register_keras_serializable(package: str = "Custom", name: Optional[str] = None) -> Callable[[Any], Any]:
    """This Keras saves an object under its own name, and later ones under the registered name, so both will load."""

    def register(thing: Any) -> Any:
        names = (thing.__name__, f"{package}>{name or thing.__name__}")
        tf.keras.utils.get_custom_objects().update(dict.fromkeys(names, thing))
        return thing

    return register


def disable_traceback_filtering() -> None:
    """These releases never filter a traceback."""


def is_traceback_filtering_enabled() -> bool:
    return False


def list_physical_devices(device_type: Optional[str] = None) -> List[PhysicalDevice]:
    devices = resolve("tf.python.client.device_lib.list_local_devices")()
    found = [PhysicalDevice(each.name.replace("/device:", "/physical_device:"), each.device_type) for each in devices]
    return [each for each in found if device_type in (None, each.device_type)]
