"""Saved layers that name or contain code. A file must not get to run more than Keras's safe mode would let it."""

import sys
from types import FunctionType
from typing import Any, Callable, Dict

import keras
import numpy as np
from keras.src.saving import serialization_lib
from keras.src.utils import python_utils

from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import resolve

_CODE_GLOBALS = {"K": "tensorflow.keras.backend", "backend": "tensorflow.keras.backend", "tf": "tensorflow"}


def _lambda(config: Dict[str, Any], custom: Dict[str, Any]) -> Any:
    keywords: Dict[str, Any] = {key: config[key] for key in ("name", "trainable") if key in config}
    for key in ("function", "output_shape", "mask"):
        keywords[key] = _function(config, key, custom)
    arguments = {
        key: np.array(value["value"]) if isinstance(value, dict) and value.get("type") == "ndarray" else value
        for key, value in (config.get("arguments") or {}).items()
    }
    return keras.layers.Lambda(arguments=arguments, **keywords)


def _function(config: Dict[str, Any], key: str, custom: Dict[str, Any]) -> Any:
    value: Any = config.get(key)
    kind = config.get(key + "_type")
    if kind == "function":
        if value not in custom:
            raise ValueError(f"Unknown function {value!r} in a Lambda layer. Pass it in `custom_objects`.")
        return custom[value]
    if kind != "lambda":
        return tuple(value) if isinstance(value, list) else value
    if serialization_lib.in_safe_mode() is not False:
        raise ValueError(
            f"The Lambda layer {config.get('name')!r} holds Python code, which Keras's safe mode does not load. If you "
            "trust the file, pass `safe_mode=False` or call `keras.config.enable_unsafe_deserialization()`."
        )
    if not _is_for_this_python(value[0]):
        raise ValueError(
            f"The Lambda layer {config.get('name')!r} holds bytecode of another Python version, which cannot run here. "
            "Build the model from its source and call `load_weights` on the file."
        )
    loaded = python_utils.func_load(value)
    module = sys.modules.get(config.get("module", ""))
    names = {**getattr(module, "__dict__", {}), **custom}
    return FunctionType(
        loaded.__code__, _with_old_globals(loaded, names), None, loaded.__defaults__, loaded.__closure__
    )


def _with_old_globals(function: Any, names: Dict[str, Any]) -> Dict[str, Any]:
    """Saved code saw the globals of the Keras module that loaded it."""
    used = [name for name in _CODE_GLOBALS if name in function.__code__.co_names]
    return {"np": np, "keras": keras, **{name: resolve(_CODE_GLOBALS[name]) for name in used}, **names}


def _is_for_this_python(encoded: str) -> bool:
    """The file does not say. A code object's header and its last instruction tell most versions apart."""
    import base64
    import marshal
    import struct

    if sys.version_info >= (3, 12) and age.current().may_precede("2.16"):
        return False
    try:
        raw = base64.decodebytes(encoded.encode("ascii"))
    except ValueError:
        return False

    def outline(dumped: bytes) -> Any:
        for start in (17, 21, 25):
            if dumped[start : start + 1] in (b"s", b"\xf3"):
                (length,) = struct.unpack("<i", dumped[start + 1 : start + 5])
                resumes = b"\x97\x00" in dumped[start + 5 : start + 13]
                return start, resumes, dumped[start + 3 + length : start + 4 + length]
        return None

    ours = marshal.dumps((lambda x: x).__code__)
    return outline(raw) == outline(ours)


def _operation(config: Dict[str, Any], custom: Dict[str, Any], kind: str = "TFOpLambda") -> Any:
    from compat_shims._libraries.keras.tensors import op_layers

    return getattr(op_layers, kind).if_harmless(config)


def _raw_operation(config: Dict[str, Any], custom: Dict[str, Any]) -> Any:
    from compat_shims._libraries.keras.files.raw_operation import RawOperation

    return RawOperation(config["node_def"], config.get("constants"), name=config["name"])


def _side_output(config: Dict[str, Any], custom: Dict[str, Any]) -> Any:
    from compat_shims._libraries.keras.layers.added_losses.side_outputs import SideOutput

    return SideOutput(config.get("metric_name"), name=config["name"])


LAYERS: Dict[str, Callable[[Dict[str, Any], Dict[str, Any]], Any]] = {
    "Lambda": _lambda,
    "TFOpLambda": _operation,
    "SlicingOpLambda": lambda config, custom: _operation(config, custom, "SlicingOpLambda"),
    "TensorFlowOpLayer": _raw_operation,
    "AddLoss": _side_output,
    "AddMetric": _side_output,
}
