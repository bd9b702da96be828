"""The operations of `keras.ops` and of operators, as TensorFlow calls, which Keras 2 turns into layers of its own.

Each function takes the arguments and the options of the operation, under Keras 3's names.
"""

import inspect
from typing import Any, Callable, Dict, List

import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.newer_files.installed import is_standalone, keras
from compat_shims._libraries.keras.newer_files.newer_activations import ACTIVATIONS
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible
from compat_shims._libraries.keras.shared import internals

_Function = Callable[..., Any]
# Options that no function here takes, with the values at which they ask for nothing.
_IDLE = {"dtype": None, "initial": None, "sparse": False, "ragged": False, "decimals": 0}
# Standalone Keras makes no layer of an operation. These only work out masks, which it does by itself.
_OF_MASKS = ("NotEqual", "Any", "LogicalAnd", "LogicalOr", "ConvertToTensor")


def _is_symbolic(value: Any) -> bool:
    return internals.keras_history.get(value) is not None or isinstance(value, tf.Tensor)


def _cast(x: Any, dtype: Any) -> Any:
    if dtype is None or (_is_symbolic(x) and x.dtype == dtype):
        return x
    return tf.cast(x, dtype) if _is_symbolic(x) else np.asarray(x, tf.as_dtype(dtype).as_numpy_dtype).tolist()


def _promoted(values: List[Any], to_float: bool = False) -> List[Any]:
    """TensorFlow wants one type. A float wins over an integer, and a constant's width yields to a tensor's."""
    dtypes = [each.dtype for each in values if _is_symbolic(each)]
    kinds = {np.asarray(each).dtype.kind for each in values if not _is_symbolic(each)}
    dtype = max(dtypes, key=lambda each: (each.is_floating, each.is_integer, each.size), default=tf.bool)
    if not dtype.is_floating and (to_float or "f" in kinds):
        dtype = tf.as_dtype(keras.backend.floatx())
    elif dtype.is_bool and "i" in kinds:
        dtype = tf.int32
    return [_cast(each, dtype) for each in values]


def _binary(function: _Function, to_float: bool = False) -> _Function:
    return lambda x1, x2: function(*_promoted([x1, x2], to_float))


def _logical(function: _Function) -> _Function:
    return lambda x1, x2: function(_cast(x1, tf.bool), _cast(x2, tf.bool))


def _real(function: _Function) -> _Function:
    return lambda x: function(*_promoted([x], to_float=True))


def _reduction(function: _Function, prepare: _Function = lambda x: x) -> _Function:
    return lambda x, axis=None, keepdims=False: function(prepare(x), axis=axis, keepdims=keepdims)


def _float(x: Any) -> Any:
    return _promoted([x], to_float=True)[0]


def _counted(x: Any) -> Any:
    return _cast(x, tf.int32) if x.dtype.is_bool else x


def _along(function: _Function) -> _Function:
    """With no axis, NumPy's functions work on the flattened array."""
    return lambda x, axis=None: function(tf.reshape(x, [-1]), axis=0) if axis is None else function(x, axis=axis)


def _position(function: _Function) -> _Function:
    def position(x: Any, axis: int, keepdims: bool = False) -> Any:
        found = function(x, axis=axis, output_type=tf.int32)
        return tf.expand_dims(found, axis) if keepdims else found

    return position


def _expand_dims(x: Any, axis: Any) -> Any:
    axes = tf.nest.flatten(axis)
    for each in sorted(each % (len(x.shape) + len(axes)) for each in axes):
        x = tf.expand_dims(x, each)
    return x


def _swap_axes(x: Any, axis1: int, axis2: int) -> Any:
    order = list(range(len(x.shape)))
    order[axis1], order[axis2] = order[axis2], order[axis1]
    return tf.transpose(x, order)


def _move_axis(x: Any, source: Any, destination: Any) -> Any:
    sizes = np.moveaxis(np.empty(range(len(x.shape))), source, destination).shape
    return tf.transpose(x, list(sizes))


def _split(x: Any, indices_or_sections: Any, axis: int = 0) -> Any:
    if isinstance(indices_or_sections, int):
        return tf.split(x, indices_or_sections, axis)
    return tf.split(x, [*np.diff([0, *indices_or_sections]).tolist(), -1], axis)


def _tile(x: Any, repeats: Any) -> Any:
    repeats = tf.nest.flatten(repeats)
    x = _expand_dims(x, list(range(len(repeats) - len(x.shape))))
    return tf.tile(x, [1] * (len(x.shape) - len(repeats)) + repeats)


def _matmul(x1: Any, x2: Any) -> Any:
    has_vector = any(len(each.shape if _is_symbolic(each) else np.shape(each)) == 1 for each in (x1, x2))
    is_batched = _is_symbolic(x2) and len(x2.shape) > 1
    return tf.tensordot(x1, x2, [[-1], [-2 if is_batched else 0]]) if has_vector else tf.matmul(x1, x2)


def _take(x: Any, indices: Any, axis: int) -> Any:
    size = tf.shape(x)[axis] if x.shape[axis] is None else x.shape[axis]
    indices = _cast(indices, tf.int32)
    wrapped = indices % size if _is_symbolic(indices) else tf.math.floormod(indices, size)
    return tf.gather(x, wrapped if _is_symbolic(wrapped) else wrapped.numpy().tolist(), axis=axis)


def _normalize(x: Any, axis: Any = -1, order: int = 2, epsilon: Any = None) -> Any:
    return x / tf.maximum(tf.norm(x, order, axis, keepdims=True), epsilon or keras.backend.epsilon())


def _pad(x: Any, constant_values: Any = None, *, pad_width: Any, mode: str = "constant") -> Any:
    widths = np.broadcast_to(pad_width, (len(x.shape), 2)).tolist()
    return tf.pad(x, widths, mode.upper(), constant_values or 0)


def _rows(wrap: Callable[[_Function], _Function], holder: Any, names: str) -> Dict[str, _Function]:
    """Without those that an early TensorFlow lacks."""
    pairs = [(each.partition("=")[0], each.rpartition("=")[2]) for each in names.split()]
    return {new: wrap(getattr(holder, old.lower())) for new, old in pairs if hasattr(holder, old.lower())}


_OPERATIONS: Dict[str, _Function] = {
    **_rows(_binary, tf.math, "Add Subtract Multiply Maximum Minimum Power=pow Mod=floormod FloorDivide=floordiv"),
    **_rows(_binary, tf.math, "Equal NotEqual=not_equal Less LessEqual=less_equal Greater GreaterEqual=greater_equal"),
    **_rows(lambda f: _binary(f, True), tf.math, "Divide TrueDivide=divide DivideNoNan=divide_no_nan Arctan2=atan2"),
    **_rows(_logical, tf.math, "LogicalAnd=logical_and LogicalOr=logical_or LogicalXor=logical_xor"),
    **_rows(_real, tf.math, "Exp Expm1 Log Log1p Sqrt Rsqrt Reciprocal Erf Erfc Floor Ceil Sin Cos Tan Sinh Cosh Tanh"),
    **_rows(_real, tf.math, "Arcsin=asin Arccos=acos Arctan=atan Arcsinh=asinh Arccosh=acosh Arctanh=atanh"),
    **_rows(_real, tf.math, "Sigmoid Softplus LogSigmoid=log_sigmoid Isnan=is_nan Isinf=is_inf Isfinite=is_finite"),
    **_rows(_real, tf.nn, "Relu Relu6 Selu Softsign Silu"),
    **_rows(lambda f: lambda x: f(x), tf, "Abs Absolute=abs Negative Square Sign Round Copy=identity"),
    **_rows(lambda f: _reduction(f, _counted), tf, "Sum=reduce_sum Prod=reduce_prod"),
    **_rows(_reduction, tf, "Max=reduce_max Amax=reduce_max Min=reduce_min Amin=reduce_min"),
    **_rows(lambda f: _reduction(f, _float), tf.math, "Mean=reduce_mean Std=reduce_std Var=reduce_variance"),
    **_rows(lambda f: _reduction(f, lambda x: _cast(x, tf.bool)), tf, "Any=reduce_any All=reduce_all"),
    **_rows(_along, tf.math, "Cumsum Cumprod"),
    **_rows(_position, tf, "Argmax Argmin"),
    "Logsumexp": _reduction(tf.reduce_logsumexp),
    "HardSigmoid": _real(ACTIVATIONS["hard_sigmoid"]),
    "HardSilu": _real(ACTIVATIONS["hard_silu"]),
    "HardTanh": _real(ACTIVATIONS["hard_tanh"]),
    "Mish": _real(ACTIVATIONS["mish"]),
    "ReLU": lambda x, negative_slope=0.0, max_value=None, threshold=0.0: keras.backend.relu(
        x, negative_slope, max_value, threshold
    ),
    "LeakyRelu": lambda x, negative_slope=0.2: tf.nn.leaky_relu(x, negative_slope),
    "Elu": lambda x, alpha=1.0: keras.backend.elu(x, alpha),
    "Gelu": lambda x, approximate=True: tf.nn.gelu(x, approximate),
    "Softmax": lambda x, axis=-1: tf.exp(x - tf.reduce_logsumexp(x, axis, keepdims=True)),
    "LogSoftmax": lambda x, axis=-1: x - tf.reduce_logsumexp(x, axis, keepdims=True),
    "Normalize": _normalize,
    "LogicalNot": lambda x: tf.logical_not(_cast(x, tf.bool)),
    "StopGradient": lambda variable: tf.stop_gradient(variable),
    "Cast": _cast,
    "ConvertToTensor": lambda x, dtype=None: _cast(x, dtype),
    "OnesLike": lambda x, dtype=None: tf.ones_like(x, dtype),
    "ZerosLike": lambda x, dtype=None: tf.zeros_like(x, dtype),
    "OneHot": lambda x, num_classes, axis=-1, dtype=None: tf.one_hot(
        _cast(x, tf.int64), num_classes, axis=axis, dtype=dtype
    ),
    "Clip": lambda x, x_min, x_max: tf.clip_by_value(*_promoted([x, x_min, x_max])),
    "Where": lambda condition, x1, x2: tf.where(_cast(condition, tf.bool), *_promoted([x1, x2])),
    "Matmul": _binary(_matmul),
    "Tensordot": lambda x1, x2, axes=2: tf.tensordot(*_promoted([x1, x2]), axes),
    "Einsum": lambda *operands, subscripts: tf.einsum(subscripts, *_promoted(list(operands))),
    "GetItem": lambda x, key: x[tuple(key) if isinstance(key, list) else key],
    "Take": _take,
    "Concatenate": lambda xs, axis=0: tf.concat(_promoted(list(xs)), axis),
    "Stack": lambda x, axis=0: tf.stack(_promoted(list(x)), axis),
    "Unstack": lambda x, num=None, axis=0: tf.unstack(x, num, axis),
    "Split": _split,
    "Reshape": lambda x, newshape: tf.reshape(x, tf.nest.flatten(newshape)),
    "Ravel": lambda x: tf.reshape(x, [-1]),
    "BroadcastTo": lambda x, shape: tf.broadcast_to(x, shape),
    "ExpandDims": _expand_dims,
    "Squeeze": lambda x, axis=None: tf.squeeze(x, axis),
    "Transpose": lambda x, axes=None: tf.transpose(x, axes and [each % len(axes) for each in axes]),
    "Swapaxes": _swap_axes,
    "Moveaxis": _move_axis,
    "Flip": lambda x, axis: tf.reverse(x, tf.nest.flatten(axis)),
    "Roll": lambda x, shift, axis: tf.roll(x, shift, axis),
    "Repeat": lambda x, repeats, axis=None: tf.repeat(x, repeats, axis),
    "Tile": _tile,
    "Pad": _pad,
    "Sort": lambda x, axis=-1: tf.sort(x, axis),
}
NAMES = frozenset(_OPERATIONS)


def apply(kind: str, name: str, args: List[Any], settings: Dict[str, Any]) -> Any:
    if kind not in _OPERATIONS or (is_standalone and kind not in _OF_MASKS):
        raise Inexpressible(f"The operation {name!r} is a keras.ops {kind}, which has no counterpart here.")
    function = _OPERATIONS[kind]
    known = inspect.signature(function).parameters
    for key, value in settings.items():
        if key not in known and not (key in _IDLE and value in (None, _IDLE[key])):
            raise Inexpressible(f"The {kind} {name!r} has the option {key}={value!r}, which cannot be expressed here.")
    return function(*args, **{key: value for key, value in settings.items() if key in known})
