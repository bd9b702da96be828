"""The common functions of `keras.ops`, which have NumPy's names and arguments."""

from typing import Any, Callable, Dict

import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted
from compat_shims.toolkit import resolve

leave_unconverted()

_MATH = """abs add ceil cos cosh divide equal erf exp expm1 floor greater greater_equal less less_equal log log1p
logical_and logical_not logical_or logical_xor maximum minimum multiply negative not_equal reciprocal round rsqrt
sigmoid sign sin sinh softplus sqrt square subtract tan tanh""".split()
_NN = "elu log_softmax relu relu6 selu softmax softsign".split()
_REDUCTIONS = {"std": "std", "var": "variance", "amax": "max", "amin": "min"}
_REDUCTIONS.update((name, name) for name in "all any logsumexp max min prod sum".split())
_SAME = {
    **{name: "tf.math." + name for name in _MATH},
    **{name: "tf.nn." + name for name in _NN},
    **{name: "tf." + name for name in "broadcast_to cast einsum expand_dims matmul squeeze stack".split()},
    **{name: "tf.keras.activations." + name for name in ("leaky_relu", "silu", "swish")},
    **{
        name: "tf." + name
        for name in "convert_to_tensor is_tensor ones ones_like stop_gradient zeros zeros_like".split()
    },
    "absolute": "tf.math.abs",
    "array": "tf.convert_to_tensor",
    "isnan": "tf.math.is_nan",
    "power": "tf.math.pow",
    "repeat": "tf.repeat",
    "where": "tf.compat.v2.where",
}


def _forward(name: str, target: str) -> Callable[..., Any]:
    def function(*args: Any, **kwargs: Any) -> Any:
        return resolve(target)(*args, **kwargs)

    function.__name__ = function.__qualname__ = name
    return function


def _reduction(name: str, target: str) -> Callable[..., Any]:
    def function(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
        return getattr(tf.math, "reduce_" + target)(x, axis=axis, keepdims=keepdims)

    function.__name__ = function.__qualname__ = name
    return function


def mean(x: Any, axis: Any = None, keepdims: bool = False) -> Any:
    x = x if hasattr(x, "dtype") else tf.convert_to_tensor(x)
    is_fraction = tf.as_dtype(x.dtype).is_floating
    return tf.reduce_mean(x if is_fraction else tf.cast(x, tf.keras.backend.floatx()), axis=axis, keepdims=keepdims)


def argmax(x: Any, axis: Any = None) -> Any:
    return tf.argmax(tf.reshape(x, [-1]) if axis is None else x, axis=axis or 0, output_type=tf.int32)


def argmin(x: Any, axis: Any = None) -> Any:
    return tf.argmin(tf.reshape(x, [-1]) if axis is None else x, axis=axis or 0, output_type=tf.int32)


def arange(start: Any, stop: Any = None, step: Any = 1, dtype: Any = None) -> Any:
    values = tf.range(start, stop, step)
    return values if dtype is None else tf.cast(values, dtype)


def clip(x: Any, x_min: Any, x_max: Any) -> Any:
    return tf.clip_by_value(x, x_min, x_max)


def concatenate(xs: Any, axis: int = 0) -> Any:
    return tf.concat(xs, axis)


def convert_to_numpy(x: Any) -> Any:
    return tf.keras.backend.get_value(tf.convert_to_tensor(x))


def gelu(x: Any, approximate: bool = True) -> Any:
    return resolve("tf.nn.gelu")(x, approximate)


def ndim(x: Any) -> int:
    return len(x.shape)


def one_hot(x: Any, num_classes: int, axis: int = -1, dtype: Any = None) -> Any:
    return tf.one_hot(tf.cast(x, tf.int64), num_classes, axis=axis, dtype=dtype or tf.keras.backend.floatx())


def reshape(x: Any, newshape: Any) -> Any:
    return tf.reshape(x, [newshape] if isinstance(newshape, int) else newshape)


def shape(x: Any) -> Any:
    sizes = tf.TensorShape(x.shape).as_list()
    return tuple(tf.shape(x)[axis] if size is None else size for axis, size in enumerate(sizes))


def transpose(x: Any, axes: Any = None) -> Any:
    return tf.transpose(x, axes)


_MADE: Dict[str, Any] = {name: _forward(name, target) for name, target in _SAME.items()}
_MADE.update((name, _reduction(name, target)) for name, target in _REDUCTIONS.items())
globals().update(_MADE)
_WRITTEN = (
    mean,
    argmax,
    argmin,
    arange,
    clip,
    concatenate,
    convert_to_numpy,
    gelu,
    ndim,
    one_hot,
    reshape,
    shape,
    transpose,
)
__all__ = [*_MADE, *(function.__name__ for function in _WRITTEN)]
