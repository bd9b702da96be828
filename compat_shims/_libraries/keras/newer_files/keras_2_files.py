"""HDF5 files of another Keras 2. Keras's own loader reads a temporary copy that has the forms which it expects."""

import os
import tempfile
from contextlib import contextmanager
from typing import Any, Iterator

import h5py
import numpy as np

from compat_shims import toolkit
from compat_shims._libraries.keras.newer_files import saved_files, saved_functions
from compat_shims._libraries.keras.newer_files.keras_2_descriptions import Translator
from compat_shims._libraries.keras.newer_files.optimizer_state import FRESH_OPTIMIZER
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible
from compat_shims._libraries.keras.newer_files.stored_arrays import Group, as_tree

_STATE = "optimizer_weights"


@contextmanager
def readable_copy(saved: saved_files.Saved, custom_objects: Any, wants_model: bool, compile: bool) -> Iterator[str]:
    with saved_files.opened(saved.target) as source, tempfile.TemporaryDirectory() as folder:
        root = as_tree([source], {})
        setup = saved_files.text(source, "training_config")
        if wants_model:
            translator = Translator(saved.version, saved_functions.custom_objects(custom_objects))
            root.attributes["model_config"] = translator.model(saved.description)
            if compile and setup:
                root.attributes["training_config"] = _training_setup(translator, setup)
                _drop_reordered_state(root, setup)
        path = os.path.join(folder, "model.h5")
        with h5py.File(path, "w") as copy:
            _write(root, copy)
        yield path


def _training_setup(translator: Translator, setup: str) -> str:
    try:
        return translator.training_setup(setup)
    except Inexpressible as error:
        raise Inexpressible(f"{error} With compile=False the model opens without its training setup.") from error


def _drop_reordered_state(root: Group, setup: str) -> None:
    """The optimizers of 2.11 list their moments in another order, which equal shapes would hide."""
    if '"is_legacy_optimizer": false' in setup and _STATE in root.groups:
        del root.groups[_STATE]
        toolkit.warn("keras.models.load_model", FRESH_OPTIMIZER)


def _write(group: Group, target: Any) -> None:
    for name, value in group.attributes.items():
        target.attrs[name] = _as_bytes(value)
    for name, array in group.arrays.items():
        target[name] = array[()]
    for name, inner in group.groups.items():
        _write(inner, target.create_group(name))


def _as_bytes(value: Any) -> Any:
    """h5py 3 writes text as such, and a Keras from its time on reads either."""
    if isinstance(value, np.ndarray) and value.dtype == object:
        return np.array([_as_bytes(each) for each in value])
    return value.encode("utf-8") if isinstance(value, str) else value
