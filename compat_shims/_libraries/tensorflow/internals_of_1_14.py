"""Internals that TensorFlow 1.14 split out or added, and that tf_slim imports."""

from typing import Any, Dict

from compat_shims.shim import Alias, Fallback, Namespace

_PYTHON = "tf.python."
_ADDED: Dict[str, Any] = {"added": "1.14", "dates_code": False}

SHIMS = [
    Namespace(_PYTHON + "framework.device_spec", _PYTHON + "framework.device", **_ADDED),
    Alias(_PYTHON + "framework.device_spec.DeviceSpecV1", _PYTHON + "framework.device.DeviceSpec", **_ADDED),
    Namespace(_PYTHON + "ops.map_fn", _PYTHON + "ops.functional_ops", **_ADDED),
    Fallback(_PYTHON + "ops.control_flow_util.GraphOrParentsInXlaContext", ".xla_context:is_inside_xla", **_ADDED),
]
