"""A program that reads what Keras 3 wrote carries on with Keras 3, where all of it opens."""

import json
import os
import re
import sys
import zipfile
from contextlib import suppress
from typing import Iterator, List

from compat_shims.toolkit import Code

_LOADERS = ("load_model", "load_weights", "model_from_json", ".restore(", "pickle.load", "joblib.load")
_QUOTED = re.compile(r"""["']([^"'\n{}%*]{1,200})["']""")
_IN_A_PICKLE = re.compile(rb"keras\.src\.(models|trainers|backend\.tensorflow|saving\.keras_saveable)\b")
_IN_A_DESCRIPTION = re.compile(rb'"DTypePolicy"')
_IN_A_CHECKPOINT = re.compile(rb"_outbound_nodes|_trainable_variables_indices|/_(kernel|embeddings)/")
_OBJECTS = "_CHECKPOINTABLE_OBJECT_GRAPH"
_HEAD = 1 << 16


def read_from_keras_3(codes: List[Code]) -> Iterator[str]:
    """Among the paths that the program or its command line spells out."""
    if any(code.mentions(word) for code in codes for word in _LOADERS):
        written = (path for code in codes for path in _QUOTED.findall(code.text))
        given = (word.rpartition("=")[2] for word in sys.argv[1:])
        for path in dict.fromkeys([*given, *written]):
            if _is_readable_and_from_keras_3(path):
                yield path


def _is_checkpoint_of_keras_3(prefix: str) -> bool:
    if not os.path.isfile(prefix + ".index"):
        return False
    reader = sys.modules["tensorflow"].train.load_checkpoint(prefix)
    return reader.has_tensor(_OBJECTS) and bool(_IN_A_CHECKPOINT.search(reader.get_tensor(_OBJECTS)))


def _is_readable_and_from_keras_3(path: str) -> bool:
    """A damaged file is for its loader to report."""
    errors = (OSError, ValueError, KeyError, zipfile.BadZipFile, sys.modules["tensorflow"].errors.OpError)
    with suppress(*errors):
        return _is_from_keras_3(path)
    return False


def _is_from_keras_3(path: str) -> bool:
    if os.path.isfile(os.path.join(path, "checkpoint")):
        return _is_checkpoint_of_keras_3(sys.modules["tensorflow"].train.latest_checkpoint(path) or "")
    if not os.path.isfile(path):
        return os.path.isfile(os.path.join(path, "model.weights.h5")) or _is_checkpoint_of_keras_3(path)
    with open(path, "rb") as file:
        head = file.read(_HEAD)
    if head.startswith(b"\x89HDF"):
        import h5py

        with h5py.File(path, "r") as group:
            has_layers = "model_config" in group.attrs and str(group.attrs.get("keras_version")).startswith("3.")
            return has_layers or "name" in getattr(group.get("vars"), "attrs", ())
    if head.startswith(b"PK"):
        with zipfile.ZipFile(path) as archive:
            return str(json.loads(archive.read("metadata.json"))["keras_version"]).startswith("3.")
    return bool((_IN_A_PICKLE if head.startswith(b"\x80") else _IN_A_DESCRIPTION).search(head))
