"""Keras 1's initializations: functions from a shape to a new variable."""

from typing import Any, Callable, Tuple

import numpy as np

from compat_shims.toolkit import resolve

__all__ = [
    *("get", "get_fans", "glorot_normal", "glorot_uniform", "he_normal", "he_uniform", "identity", "lecun_uniform"),
    *("normal", "one", "orthogonal", "uniform", "zero"),
]


def _variable(values: Any, name: Any) -> Any:
    return resolve("keras.backend.variable")(values, name=name)


def get_fans(shape: Any, dim_ordering: str = "th") -> Tuple[Any, Any]:
    if len(shape) == 2:
        return shape[0], shape[1]
    if len(shape) not in (4, 5):
        return (np.sqrt(np.prod(shape)),) * 2
    if dim_ordering == "th":
        return shape[1] * np.prod(shape[2:]), shape[0] * np.prod(shape[2:])
    return shape[-2] * np.prod(shape[:2]), shape[-1] * np.prod(shape[:2])


def uniform(shape: Any, scale: float = 0.05, name: Any = None, dim_ordering: str = "th", dtype: Any = None) -> Any:
    return _variable(np.random.uniform(-scale, scale, tuple(shape)), name)


def normal(shape: Any, scale: float = 0.05, name: Any = None, dim_ordering: str = "th", dtype: Any = None) -> Any:
    return _variable(np.random.normal(0, scale, tuple(shape)), name)


def orthogonal(shape: Any, scale: float = 1.1, name: Any = None, dim_ordering: str = "th", dtype: Any = None) -> Any:
    matrix = resolve("keras.initializers.Orthogonal")(scale)((shape[0], int(np.prod(shape[1:]))))
    return _variable(np.reshape(matrix, tuple(shape)), name)


def identity(shape: Any, scale: float = 1, name: Any = None, dim_ordering: str = "th", dtype: Any = None) -> Any:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise ValueError(f"identity needs a shape of the form (n, n), and got {tuple(shape)}.")
    return _variable(scale * np.eye(shape[0]), name)


def zero(shape: Any, name: Any = None, dim_ordering: str = "th", dtype: Any = None) -> Any:
    return _variable(np.zeros(tuple(shape)), name)


def one(shape: Any, name: Any = None, dim_ordering: str = "th", dtype: Any = None) -> Any:
    return _variable(np.ones(tuple(shape)), name)


def _scaled(title: str, draw: Callable[..., Any], gain: int, fans: int) -> Callable[..., Any]:
    """The square of its scale is `gain` over the fan-in, or with two `fans`, over the sum of both."""

    def initialize(shape: Any, name: Any = None, dim_ordering: str = "th", dtype: Any = None) -> Any:
        return draw(shape, np.sqrt(gain / sum(get_fans(shape, dim_ordering)[:fans])), name)

    initialize.__name__ = initialize.__qualname__ = title
    return initialize


lecun_uniform = _scaled("lecun_uniform", uniform, gain=3, fans=1)
glorot_normal = _scaled("glorot_normal", normal, gain=2, fans=2)
glorot_uniform = _scaled("glorot_uniform", uniform, gain=6, fans=2)
he_normal = _scaled("he_normal", normal, gain=2, fans=1)
he_uniform = _scaled("he_uniform", uniform, gain=6, fans=1)


def get(identifier: Any) -> Any:
    if not isinstance(identifier, str):
        return identifier
    if identifier not in __all__ or identifier.startswith("get"):
        raise ValueError(f"Invalid initialization: {identifier}")
    return globals()[identifier]
