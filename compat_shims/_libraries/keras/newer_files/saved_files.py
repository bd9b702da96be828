"""Telling by its content which Keras wrote a file, and opening its parts. Files are only ever read."""

import io
import json
import os
import re
import sys
import zipfile
from contextlib import ExitStack, contextmanager
from typing import Any, Dict, Iterator, List, NamedTuple, Optional

# Under this name Keras 2 saves the layers that keep Keras 3's meaning.
STAND_IN_PACKAGE = "compat_shims_keras_3"
# What save("x.h5") adds under the shims. It is the same description as in a .keras file.
_FULL_CONFIG = "keras3_model_config"
_WEIGHTS = "model.weights.h5"
_FLAT_OPTIMIZER = {"_iterations", "_learning_rate", "_variables"}
_ASSETS = "assets/"
_MASK_SOURCES = re.compile(r'"mask_zero": true|"class_name": "Masking"|mask": [\[{]')
_KEYS_OF_KERAS_3 = re.compile(r'"batch_shape": |"class_name": "(DTypePolicy|FloatDTypePolicy|__keras_tensor__)"')


class Saved(NamedTuple):
    """`kind` is archive, folder, shards or hdf5. `is_by_old_code` says that only the shims write such a file."""

    target: Any
    kind: str
    version: str
    description: str = ""
    is_by_old_code: bool = False


def path_of(target: Any) -> str:
    return os.fsdecode(target) if isinstance(target, (str, bytes, os.PathLike)) else ""


def find(target: Any, reads_archives: bool = True) -> Optional[Saved]:
    """None for all that Keras 3 did not write. What is damaged is left for Keras to complain of.

    For a reader from before .keras archives and their layout of weights, those of Keras 2 count too.
    """
    path = path_of(target)
    try:
        if _is_hdf5(target):
            return _in_hdf5(target, reads_archives)
        if os.path.isfile(path) and path.endswith(".weights.json"):
            return Saved(path, "shards", "3")
        kind = _container(path)
        version = json.loads(_member(path, kind, "metadata.json"))["keras_version"] if kind else ""
        if not version or (reads_archives and not is_newer(version)):
            return None
        description = _member(path, kind, "config.json").decode("utf-8")
        return Saved(path, kind, version, description, os.path.isfile(os.path.join(path, "saved_model.pb")))
    except (OSError, KeyError, TypeError, ValueError, zipfile.BadZipFile):
        return None


def by_keras_2(target: Any) -> Optional[Saved]:
    """An HDF5 file with a model or its weights, once Keras 3's are ruled out."""
    try:
        if not _is_hdf5(target):
            return None
        with opened(target) as file:
            version = text(file, "keras_version")
            return Saved(target, "hdf5", version, text(file, "model_config")) if version else None
    except OSError:
        return None


def tensorflow_that_saved(folder: str) -> str:
    """Its version, if the folder holds a SavedModel."""
    from google.protobuf.message import DecodeError
    from tensorflow.core.protobuf.saved_model_pb2 import SavedModel

    try:
        return (
            SavedModel.FromString(_member(folder, "folder", "saved_model.pb"))
            .meta_graphs[0]
            .meta_info_def.tensorflow_version
        )
    except (OSError, IndexError, DecodeError):
        return ""


def is_standalone_writer(version: str) -> bool:
    return bool(re.match(r"2\.[0-3]\.\d+$", version))


def has_masks(description: str) -> bool:
    return bool(_MASK_SOURCES.search(description))


def is_keras_3_json(text: str) -> bool:
    """Keras 2 adds its version, and Keras 3 does not."""
    return '"keras_version": "' not in text and bool(_KEYS_OF_KERAS_3.search(text))


def is_flat_optimizer(names: Any) -> bool:
    """Whether an object with these parts is an optimizer as the shims' `save_weights` puts it in a checkpoint."""
    return {"_iterations", "_variables"} <= {*names} <= _FLAT_OPTIMIZER


def names_stand_ins(target: Any) -> bool:
    """Whether this is a converted model that Keras 2 saved again."""
    path = path_of(target)
    try:
        if _is_hdf5(target):
            with opened(target) as file:
                return STAND_IN_PACKAGE in text(file, "model_config") + text(file, "training_config")
        kind = _container(path)
        name = "keras_metadata.pb" if kind == "folder" else "config.json"
        return bool(kind) and STAND_IN_PACKAGE.encode() in _member(path, kind, name)
    except (OSError, KeyError, ValueError, zipfile.BadZipFile):
        return False


def is_newer(version: Any) -> bool:
    return isinstance(version, str) and bool(re.match(r"([3-9]|\d\d+)\.", version))


def _is_hdf5(target: Any) -> bool:
    """Without importing h5py, which a program that reads only checkpoints may lack."""
    path = path_of(target)
    if not os.path.isfile(path):
        return isinstance(target, getattr(sys.modules.get("h5py"), "Group", ()))
    with open(path, "rb") as file:
        return file.read(4) == b"\x89HDF"


def _container(path: str) -> str:
    return "folder" if os.path.isdir(path) else "archive" if os.path.isfile(path) and zipfile.is_zipfile(path) else ""


def _member(path: str, kind: str, name: str) -> bytes:
    if kind == "folder":
        with open(os.path.join(path, name), "rb") as file:
            return file.read()
    with zipfile.ZipFile(path) as archive:
        return archive.read(name)


def _in_hdf5(target: Any, reads_archives: bool) -> Optional[Saved]:
    with opened(target) as file:
        version = text(file, "keras_version")
        if is_newer(version):
            full = text(file, _FULL_CONFIG)
            return Saved(target, "hdf5", version, full or text(file, "model_config"), bool(full))
        # A .weights.h5 file has no version, but since 3.6 it has the name of each layer.
        is_named = not version and "vars" in file and ("name" in file["vars"].attrs or not reads_archives)
        return Saved(target, "hdf5", "3") if is_named else None


@contextmanager
def opened(target: Any) -> Iterator[Any]:
    import h5py

    if isinstance(target, h5py.Group):
        yield target
    else:
        with h5py.File(target, "r") as file:
            yield file


def text(group: Any, name: str) -> str:
    value = group.attrs.get(name, "")
    return value.decode("utf-8") if isinstance(value, bytes) else str(value)


@contextmanager
def weight_files(saved: Saved) -> Iterator[List[Any]]:
    with ExitStack() as stack:
        yield [stack.enter_context(opened(each)) for each in _weight_sources(saved)]


def _weight_sources(saved: Saved) -> List[Any]:
    if saved.kind == "archive":
        return [io.BytesIO(_member(saved.target, saved.kind, _WEIGHTS))]
    if saved.kind != "shards":
        return [os.path.join(saved.target, _WEIGHTS) if saved.kind == "folder" else saved.target]
    with open(saved.target, encoding="utf-8") as file:
        places = json.load(file)["weight_map"].values()
    names = {name for each in places for name in ([each] if isinstance(each, str) else each)}
    return [os.path.join(os.path.dirname(saved.target), os.path.basename(name)) for name in sorted(names)]


def assets(saved: Saved) -> Dict[str, bytes]:
    """Vocabularies and the like, by their path under `assets`."""
    names: List[str] = []
    if saved.kind == "archive":
        with zipfile.ZipFile(saved.target) as archive:
            names = [name for name in archive.namelist() if name.startswith(_ASSETS) and not name.endswith("/")]
    elif saved.kind == "folder":
        for folder, _, files in os.walk(os.path.join(saved.target, _ASSETS)):
            paths = [os.path.join(folder, name) for name in files]
            names += [os.path.relpath(path, saved.target) for path in paths if not os.path.islink(path)]
    return {name[len(_ASSETS) :].replace(os.sep, "/"): _member(saved.target, saved.kind, name) for name in names}
