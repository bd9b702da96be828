"""keras.legacy.interfaces: the decorators with which layers and optimizers accepted Keras 1 arguments."""

from functools import wraps
from typing import Any, Callable, Dict, Optional, Sequence, Tuple

_DECORATED = (
    "add_weight batchnorm conv1d conv2d conv3d convlstm2d cropping2d cropping3d deconv2d dense dropout embedding "
    "gaussiandropout gaussiannoise generator_methods get_updates global_pooling input lambda model_constructor "
    "pooling1d pooling2d pooling3d prelu recurrent separable_conv2d spatialdropout1d spatialdropoutNd upsampling1d "
    "upsampling2d upsampling3d zeropadding2d zeropadding3d"
)
_DECORATORS = [f"legacy_{name}_support" for name in _DECORATED.split()]
__all__ = ["generate_legacy_interface", "generate_legacy_method_interface", *_DECORATORS]


def generate_legacy_interface(
    allowed_positional_args: Any = None,
    conversions: Optional[Sequence[Tuple[str, str]]] = None,
    preprocessor: Any = None,
    value_conversions: Optional[Dict[str, Dict[Any, Any]]] = None,
    object_type: str = "class",
) -> Callable[[Any], Any]:
    def decorate(function: Any) -> Any:
        @wraps(function)
        def call(*args: Any, **kwargs: Any) -> Any:
            if preprocessor is not None:
                args, kwargs, _ = preprocessor(args, kwargs)
            for key, values in (value_conversions or {}).items():
                if key in kwargs:
                    kwargs[key] = values.get(kwargs[key], kwargs[key])
            for old, new in conversions or ():
                if old in kwargs and new in kwargs:
                    raise TypeError(f"{function.__qualname__} got both {old}= and its new name {new}=")
                if old in kwargs:
                    kwargs[new] = kwargs.pop(old)
            return function(*args, **kwargs)

        return call

    return decorate


generate_legacy_method_interface = generate_legacy_interface


def _unchanged(function: Any) -> Any:
    return function


globals().update(dict.fromkeys(_DECORATORS, _unchanged))
