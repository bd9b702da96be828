"""Weights under the file names that Keras 2 took: HDF5 in its layout, and TensorFlow checkpoints."""

import os
from functools import partial
from typing import Any, List

import keras
import tensorflow as tf
from keras.src.legacy.saving import legacy_h5_format

from compat_shims._libraries.keras.files.checkpoints import note_as_latest
from compat_shims._libraries.keras.files.formats import is_hdf5, wants_hdf5
from compat_shims._libraries.keras.files.hdf5 import opened, weights_group, write_weights
from compat_shims._libraries.keras.optimizers.state.slots import plain_variable
from compat_shims._libraries.tensorflow.shared.views import View

_WEIGHT_KEY = "model_weights/{}/.ATTRIBUTES/VARIABLE_VALUE"
_OPTIMIZER_KEY = "optimizer_weights/{}/.ATTRIBUTES/VARIABLE_VALUE"


def save_weights(model: Any, filepath: Any, overwrite: bool = True, save_format: Any = None) -> None:
    """For a name that is computed. The format goes by its ending."""
    path = os.fspath(filepath)
    if not overwrite and (os.path.exists(path) or os.path.exists(path + ".index")):
        raise FileExistsError(path)
    if path.endswith(".weights.h5"):
        model.save_weights(path)
    elif wants_hdf5(path, save_format, is_standalone=False):
        save_as_hdf5(model, path)
    else:
        save_as_checkpoint(model, path)


def save_as_hdf5(model: Any, filepath: Any, overwrite: bool = True) -> None:
    with opened(filepath, "w" if overwrite else "x") as file:
        write_weights(file, model)


def save_as_checkpoint(model: Any, filepath: Any, overwrite: bool = True) -> None:
    path = os.fspath(filepath)
    if not overwrite and os.path.exists(path + ".index"):
        raise FileExistsError(path)
    state = list(map(plain_variable, getattr(getattr(model, "optimizer", None), "variables", [])))
    tf.train.Checkpoint(model_weights=list(map(plain_variable, model.weights)), optimizer_weights=state).write(path)
    note_as_latest(path)


def load_weights(model: Any, filepath: Any) -> Any:
    """Reads what `save_weights` wrote, and whatever Keras itself reads. Checkpoints of Keras 2 are neither."""
    path = os.fspath(filepath)
    if is_hdf5(path) and not path.endswith((".h5", ".hdf5")):
        with opened(path) as file:
            return legacy_h5_format.load_weights_from_hdf5_group(weights_group(file), model)
    return load_checkpoint(model, path)


def load_checkpoint(model: Any, filepath: Any) -> Any:
    """Reads what `save_as_checkpoint` wrote, and whatever Keras itself reads. Checkpoints of Keras 2 are neither."""
    path = os.fspath(filepath)
    reader = tf.train.load_checkpoint(path) if os.path.exists(path + ".index") else None
    if reader is None or not reader.has_tensor(_WEIGHT_KEY.format(0)):
        return model.load_weights(filepath)
    _assign(model.weights, reader, _WEIGHT_KEY)
    # Before its first step, an optimizer has only a step count and a rate.
    optimizer = getattr(model, "optimizer", None)
    if optimizer is not None and reader.has_tensor(_OPTIMIZER_KEY.format(0)):
        if not optimizer.built and reader.has_tensor(_OPTIMIZER_KEY.format(len(optimizer.variables))):
            optimizer.build(model.trainable_variables)
        _assign(optimizer.variables, reader, _OPTIMIZER_KEY)
    return _Restored()


def _assign(variables: List[Any], reader: Any, key: str) -> None:
    count = len(variables)
    if not reader.has_tensor(key.format(count - 1)) or reader.has_tensor(key.format(count)):
        raise ValueError(
            f"The checkpoint does not have {count} {key.partition('/')[0]}. Build the model as it was saved."
        )
    for index, variable in enumerate(variables):
        variable.assign(reader.get_tensor(key.format(index)))


class _Restored:
    """The status of a checkpoint of which everything has been restored."""

    def expect_partial(self) -> "_Restored":
        return self

    assert_consumed = assert_existing_objects_matched = assert_nontrivial_match = expect_partial


class ModelCheckpoint(keras.callbacks.ModelCheckpoint):
    """Saves every `period` epochs, and saves weights with the function `save_weights`, under any name."""

    def __init__(
        self,
        filepath: Any,
        monitor: str = "val_loss",
        verbose: int = 0,
        save_best_only: bool = False,
        save_weights_only: bool = False,
        mode: str = "auto",
        *,
        period: int = 1,
        save_weights: Any = None,
        **options: Any,
    ) -> None:
        accepted = os.fspath(filepath) + (".weights.h5" if save_weights_only else ".keras")
        super().__init__(accepted, monitor, verbose, save_best_only, save_weights_only, mode, **options)
        self.filepath, self.save_weights = os.fspath(filepath), save_weights
        self.period, self.epochs_since_last_save = period, 0

    def set_model(self, model: Any) -> None:
        has_writer = self.save_weights is not None
        super().set_model(View(model, save_weights=partial(self.save_weights, model)) if has_writer else model)

    def on_epoch_end(self, epoch: int, logs: Any = None) -> None:
        self.epochs_since_last_save += 1
        if self.epochs_since_last_save >= self.period:
            self.epochs_since_last_save = 0
            super().on_epoch_end(epoch, logs)
