"""keras_applications, whose functions took the Keras to build with as keyword arguments."""

from functools import wraps
from typing import Any, Dict, Tuple

from compat_shims.toolkit import resolve

_INJECTED = ("backend", "layers", "models", "utils")


class _Path:
    """`families.vgg16.VGG16` is Keras's function, made to accept those arguments."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        if self._name == "keras.applications":
            return _Path(f"{self._name}.{name}")
        value = resolve(f"{self._name}.{name}")
        return _accepting_modules(value) if callable(value) else value


def _accepting_modules(function: Any) -> Any:
    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        for key in _INJECTED:
            module = kwargs.pop(key, None)
            if module is not None and "keras" not in getattr(module, "__name__", ""):
                raise TypeError(f"compat_shims: {function.__name__} can only build with Keras's own {key} module")
        return function(*args, **kwargs)

    return call


families = _Path("keras.applications")


def get_submodules_from_kwargs(kwargs: Dict[str, Any]) -> Tuple[Any, ...]:
    unknown = sorted(set(kwargs) - set(_INJECTED))
    if unknown:
        raise TypeError(f"Invalid keyword argument: {unknown[0]}")
    return tuple(kwargs.get(key) or resolve("keras." + key) for key in _INJECTED)


def correct_pad(backend: Any, inputs: Any, kernel_size: Any) -> Any:
    return resolve("keras.applications.imagenet_utils.correct_pad")(inputs, kernel_size)
