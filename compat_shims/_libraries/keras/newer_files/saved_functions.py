"""The functions that a file names or holds. In safe mode it reaches arithmetic and the caller's own, and no more."""

import base64
import marshal
import sys
from functools import reduce
from types import FunctionType
from typing import Any, Dict, List

import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.newer_files.installed import keras, package
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible

_UNSAFE = "If you trust the file, pass `safe_mode=False` or call `keras.config.enable_unsafe_deserialization()`."
_ARITHMETIC_MODULES = ("math", "nn", "linalg", "signal", "image", "random", "__operators__")
_ARITHMETIC = frozenset(
    """abs all any arange argmax argmin argsort batch_dot batch_flatten batch_normalization bias_add
    binary_crossentropy boolean_mask broadcast_to cast categorical_crossentropy clip clip_by_norm clip_by_value concat
    concatenate conv1d conv2d conv2d_transpose conv3d convert_to_tensor cos cumprod cumsum depthwise_conv2d dot dropout
    einsum elu equal exp expand_dims eye fill flatten floor_div gather gather_nd greater greater_equal hard_sigmoid
    identity l2_normalize less less_equal log logsumexp max maximum mean min minimum norm not_equal one_hot ones
    ones_like pad permute_dimensions pool2d pool3d pow prod random_normal random_uniform range rank relu repeat
    repeat_elements reshape resize_images reverse roll round separable_conv2d sequence_mask shape sigmoid sign sin size
    slice softmax softplus softsign sort sparse_categorical_crossentropy spatial_2d_padding split sqrt square squeeze
    stack std stop_gradient strided_slice sum tanh temporal_padding tensordot tile transpose truncated_normal unstack
    var where zeros zeros_like""".split()
)
_BACKEND = "keras.backend."
_BACKEND_IN_TENSORFLOW = {"logsumexp": tf.reduce_logsumexp, "slice": tf.slice, "size": tf.size}


def _keras_module(name: str) -> Any:
    paths = [f"{package.__name__}.{middle}{name}" for middle in ("src.", "")]
    return next((sys.modules[path] for path in paths if path in sys.modules), None)


def custom_objects(given: Any) -> Dict[str, Any]:
    registry = _keras_module("saving.object_registration") or _keras_module("utils.generic_utils")
    scoped = getattr(getattr(registry, "_THREAD_LOCAL_CUSTOM_OBJECTS", None), "__dict__", {})
    return {**keras.utils.get_custom_objects(), **scoped, **(given or {})}


def is_unsafe_allowed() -> bool:
    in_safe_mode = getattr(_keras_module("saving.serialization_lib"), "in_safe_mode", None)
    return in_safe_mode is not None and in_safe_mode() is False


def refuse_bytecode(is_safe: bool) -> None:
    if is_safe:
        raise Inexpressible("It holds the Python code of a lambda, which safe mode does not load. " + _UNSAFE)


def from_bytecode(config: Dict[str, Any], custom: Dict[str, Any], is_safe: bool) -> Any:
    refuse_bytecode(is_safe)
    encoded, defaults, closure = config.get("value") or [config[key] for key in ("code", "defaults", "closure")]
    dumped = base64.b64decode(encoded)
    if _outline(dumped) != _outline(marshal.dumps((lambda x: x).__code__)):
        raise Inexpressible(
            "It holds a lambda in the bytecode of another Python version. "
            "Build the model from its source, and call load_weights on the file."
        )
    names = {"np": np, "tf": tf, "keras": keras, "K": keras.backend, **vars(sys.modules["__main__"]), **custom}
    cells = tuple(_cell(value) for value in closure or ())
    return FunctionType(marshal.loads(dumped), names, None, tuple(defaults) if defaults else None, cells)


def _cell(value: Any) -> Any:
    return (lambda: value).__closure__[0]  # type: ignore[index]


def _outline(dumped: bytes) -> Any:
    """A file does not name its Python. A code object's layout and its last instruction tell most apart."""
    for start in (17, 21, 25):
        if dumped[start : start + 1] in (b"s", b"\xf3"):
            end = start + 5 + int.from_bytes(dumped[start + 1 : start + 5], "little")
            return start, dumped[end - 2 : end - 1]
    return None


def call_tensorflow(config: Dict[str, Any], tensors: List[Any], is_safe: bool) -> Any:
    """What the shims saved for a TensorFlow function on Keras tensors. Keras 2 makes its own layer of such a call."""
    args, kwargs = _arguments(config["arguments"], tensors)
    return _function_at(config["function"], config["name"], is_safe)(*args, **kwargs)


def _function_at(symbol: str, layer: str, is_safe: bool) -> Any:
    is_backend = symbol.startswith(_BACKEND)
    *modules, name = symbol.replace(_BACKEND, "", 1).replace("compat.v1.", "", 1).split(".")
    if modules:
        is_harmless = len(modules) == 1 and modules[0] in _ARITHMETIC_MODULES and not is_backend
        is_harmless = is_harmless and not name.startswith(("_", "set_", "decode", "encode"))
    else:
        is_harmless = name in _ARITHMETIC
    if is_safe and not is_harmless:
        raise Inexpressible(f"The layer {layer!r} calls {symbol}, which is not known to be harmless. {_UNSAFE}")
    if is_backend:
        return _BACKEND_IN_TENSORFLOW.get(name) or getattr(keras.backend, name)
    return reduce(getattr, symbol.split("."), tf)


def _arguments(saved: Any, tensors: List[Any]) -> Any:
    kind, content = saved
    if kind in ("list", "tuple", "dict", "slice"):
        parts = [_arguments(each, tensors) for each in content]
        return slice(*parts) if kind == "slice" else {"list": list, "tuple": tuple, "dict": dict}[kind](parts)
    if kind == "array":
        return np.array(*content)
    if kind == "slot":
        return tensors[content]
    return tf.as_dtype(content) if kind == "dtype" else ... if kind == "ellipsis" else content
