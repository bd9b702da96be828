"""Base classes that Keras 2 had for each kind and rank of layer, by which tools tell layers apart."""

import re
from abc import ABCMeta
from typing import Any

import keras


def _family(name: str, members: str) -> type:
    def refuse(self: Any, *args: Any, **kwargs: Any) -> None:
        raise TypeError(f"compat_shims: {name} is a placeholder for isinstance. Derive from keras.layers.Layer.")

    base = ABCMeta(name, (), {"__init__": refuse})
    for member in dir(keras.layers):
        if re.fullmatch(members, member):
            base.register(getattr(keras.layers, member))
    return base


Pooling1D, Pooling2D, Pooling3D = (_family(f"Pooling{rank}D", f"(Max|Average)Pooling{rank}D") for rank in "123")
GlobalPooling1D, GlobalPooling2D, GlobalPooling3D = (
    _family(f"GlobalPooling{rank}D", f"Global(Max|Average)Pooling{rank}D") for rank in "123"
)
UpSampling, ZeroPadding, Cropping = (
    _family(kind, kind + "[123]D") for kind in ("UpSampling", "ZeroPadding", "Cropping")
)
