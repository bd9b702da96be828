"""Base classes that Keras 3 folded into others."""

from typing import Any, Dict

import keras


class BaseDenseAttention(keras.layers.Attention):
    """A subclass gives the scores. Attention is the one that Keras 3 kept, and has the rest."""

    def __init__(self, dropout: float = 0.0, **kwargs: Any) -> None:
        super().__init__(dropout=dropout, **kwargs)

    def get_config(self) -> Dict[str, Any]:
        return {key: value for key, value in super().get_config().items() if key not in ("use_scale", "score_mode")}


class _ByFlag(type):
    flag = ""

    def __instancecheck__(cls, value: Any) -> bool:
        return isinstance(value, keras.KerasTensor) and bool(getattr(value, cls.flag, False))

    def __call__(cls, *args: Any, **kwargs: Any) -> Any:
        raise TypeError(f"compat_shims: {cls.__name__} is only for isinstance. Write KerasTensor({cls.flag}=True).")


class SparseKerasTensor(metaclass=_ByFlag):
    flag = "sparse"


class RaggedKerasTensor(metaclass=_ByFlag):
    flag = "ragged"
