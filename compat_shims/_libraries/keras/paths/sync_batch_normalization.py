"""Layers of `keras.layers.experimental` that became an argument of another."""

from typing import Any

import keras


class SyncBatchNormalization(keras.layers.BatchNormalization):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **{**kwargs, "synchronized": True})
