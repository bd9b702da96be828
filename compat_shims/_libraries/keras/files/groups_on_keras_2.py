"""Standalone Keras's functions for HDF5 groups took a list of layers. Later releases of Keras 2 take a model."""

from typing import Any, List

import keras

from compat_shims.toolkit import is_running, resolve


def _own(name: str, reshape: bool = False) -> Any:
    if reshape:
        raise TypeError("compat_shims: reshape=True is not supported on this Keras.")
    package = "keras.src" if is_running("keras", ">=2.13") else "keras"
    return resolve(f"{package}.saving{'.legacy' * is_running('keras', '>=2.11')}.hdf5_format.{name}")


def _holding(layers: Any) -> Any:
    if isinstance(layers, keras.Model) or not is_running("keras", ">=2.7"):
        return layers
    model = keras.Model()
    model.parts = list(layers)
    return model


def load_weights_from_hdf5_group(f: Any, layers: Any, reshape: bool = False) -> None:
    _own("load_weights_from_hdf5_group", reshape)(f, _holding(layers))


def load_weights_from_hdf5_group_by_name(
    f: Any, layers: Any, skip_mismatch: bool = False, reshape: bool = False
) -> None:
    _own("load_weights_from_hdf5_group_by_name", reshape)(f, _holding(layers), skip_mismatch)


def save_weights_to_hdf5_group(f: Any, layers: Any) -> None:
    _own("save_weights_to_hdf5_group")(f, _holding(layers))


def preprocess_weights_for_loading(
    layer: Any, weights: Any, original_keras_version: Any = None, original_backend: Any = None, reshape: bool = False
) -> List[Any]:
    return _own("preprocess_weights_for_loading", reshape)(layer, weights, original_keras_version, original_backend)
