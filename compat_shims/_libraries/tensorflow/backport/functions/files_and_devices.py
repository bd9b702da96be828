"""Later functions for file names, devices and tracebacks."""

import os
import posixpath
from collections import namedtuple
from typing import Any, List, Optional

from compat_shims.toolkit import resolve

PhysicalDevice = namedtuple("PhysicalDevice", "name device_type")


def join(path: Any, *paths: Any) -> str:
    """A URL takes forward slashes on every system."""
    parts = [os.fsdecode(part) for part in (path, *paths)]
    return (posixpath if "://" in parts[0][1:] else os.path).join(*parts)


def disable_traceback_filtering() -> None:
    """These releases never filter a traceback."""


def is_traceback_filtering_enabled() -> bool:
    return False


def list_physical_devices(device_type: Optional[str] = None) -> List[PhysicalDevice]:
    devices = resolve("tf.python.client.device_lib.list_local_devices")()
    found = [PhysicalDevice(each.name.replace("/device:", "/physical_device:"), each.device_type) for each in devices]
    return [each for each in found if device_type in (None, each.device_type)]
