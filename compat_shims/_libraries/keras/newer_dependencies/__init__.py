"""Standalone Keras before 2.4, beside h5py 3, PyYAML 6 and a newer NumPy.

tf.keras has the same code for files, and so the same faults. Its entries are made by these functions too.
"""

import ast
import sys
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, Iterator, List

from compat_shims.shim import Patch, Telltale
from compat_shims.toolkit import NotApplicable, satisfies

if TYPE_CHECKING:
    from compat_shims.checking import Subject

_DATA_SETS = ("imdb", "reuters")


def loaded_since(name: str, first: str) -> Any:
    """The module, if it is loaded and no older than `first`."""
    module = sys.modules.get(name)
    version = getattr(module, "__version__", "")
    if not (version[:1].isdigit() and satisfies(version, ">=" + first)):
        raise NotApplicable(name)
    return module


def h5py_patch(id: str, *, after: str, versions: str) -> Patch:
    return Patch(
        id,
        f"{__name__}.hdf5_text:give_keras_bytes",
        after=after,
        versions=versions,
        reason="h5py 3 reads text attributes as str, and this Keras expects bytes. Only Keras is given bytes.",
        fix='pip install "h5py<3"',
        symptom="'str' object has no attribute 'decode'",
    )


def yaml_patch(id: str, *, after: str, versions: str) -> Patch:
    return Patch(
        id,
        f"{__name__}.yaml_loader:give_keras_a_loader",
        after=after,
        versions=versions,
        reason="PyYAML 6 has no default loader. Keras is given one that builds only plain data and tuples.",
        fix='pip install "pyyaml<6", or save the model with to_json',
        symptom="load() missing 1 required positional argument: 'Loader'",
    )


def dataset_patches(id: str, *, inside: str, versions: str) -> List[Patch]:
    return [
        Patch(
            f"{id}.{name}.load_data",
            f"{__name__}.ragged_datasets:allow_ragged_arrays",
            after=f"{inside}.{name}",
            versions=versions,
            reason=(
                "This data set is a pickled array of lists, which NumPy loads (from 1.16.3) and builds (from 1.24) "
                "only on request. Keras checks the file's hash, and its later releases make that request too."
            ),
            fix="upgrade to a release whose loader asks for object arrays, such as TensorFlow 2.15",
            symptom="Object arrays cannot be loaded when allow_pickle=False",
        )
        for name in _DATA_SETS
    ]


def telltales(prefix: str, *, lacks_loader: str, lacks_pickle: str) -> List[Telltale]:
    """For `check`. The keywords are the versions that name no YAML loader, and that do not ask for pickles."""
    yaml = partial(_calls_beside, prefix + ".models.model_from_yaml", "yaml", "6")
    message = "The installed PyYAML needs a loader, and this Keras names none."
    found = [Telltale(prefix + ".yaml_loader", yaml, message, ["model_from_yaml"], versions=lacks_loader)]
    for name in _DATA_SETS:
        id, message = f"{prefix}.datasets.{name}.load_data", "The installed NumPy refuses to load this data set."
        found.append(
            Telltale(id, partial(_calls_beside, id, "numpy", "1.16.3"), message, [name], versions=lacks_pickle)
        )
    return found


def _calls_beside(function: str, dependency: str, first: str, subject: "Subject") -> Iterator[ast.Call]:
    with suppress(NotApplicable):
        loaded_since(dependency, first)
        yield from subject.calls_of(function.replace("tf.", "tensorflow."))


SHIMS = [
    *telltales("keras", lacks_loader="<2.4", lacks_pickle="<2.2.5"),
    h5py_patch("keras.h5py_attributes", after="keras.models", versions="<2.4"),
    yaml_patch("keras.yaml_loader", after="keras.engine.saving", versions="<2.4"),
    *dataset_patches("keras.datasets", inside="keras.datasets", versions="<2.4"),
]
