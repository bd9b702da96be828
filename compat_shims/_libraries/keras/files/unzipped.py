"""A `.keras` archive as a folder. Keras reads and writes that form by itself from 3.4."""

import os
import tempfile
import zipfile
from pathlib import Path
from typing import Any, Callable

import keras

from compat_shims.toolkit import is_running

_PARTS = ("config.json", "metadata.json", "model.weights.h5", "assets")


def write(model: Any, folder: str) -> None:
    if is_running("keras", ">=3.4"):
        keras.saving.save_model(model, folder, zipped=False)
        return
    with tempfile.TemporaryDirectory() as scratch:
        path = os.path.join(scratch, "model.keras")
        keras.saving.save_model(model, path)
        with zipfile.ZipFile(path) as archive:
            archive.extractall(folder)


def read(load_model: Callable[..., Any], folder: str, *arguments: Any) -> Any:
    if is_running("keras", ">=3.4"):
        return load_model(folder, *arguments)
    with tempfile.TemporaryDirectory() as scratch:
        path = os.path.join(scratch, "model.keras")
        with zipfile.ZipFile(path, "w") as archive:
            for file in Path(folder).rglob("*"):
                name = file.relative_to(folder)
                if name.parts[0] in _PARTS and file.is_file():
                    archive.write(file, name)
        return load_model(path, *arguments)
