"""Standalone Keras and tf.keras share their code for files, and so the same faults."""

from typing import List

from compat_shims.shim import Patch


def hdf5_text(id: str, *, after: str, versions: str) -> Patch:
    return Patch(
        id,
        ".drift.hdf5_text:give_keras_bytes",
        after=after,
        versions=versions,
        reason="h5py 3 reads text attributes as str, and this Keras expects bytes. Only Keras is given bytes.",
        fix='pip install "h5py<3"',
        symptom="'str' object has no attribute 'decode'",
    )


def yaml_loader(id: str, *, after: str, versions: str) -> Patch:
    return Patch(
        id,
        ".drift.yaml_loader:give_keras_a_loader",
        after=after,
        versions=versions,
        reason="PyYAML 6 has no default loader. Keras is given one that builds only plain data and tuples.",
        fix='pip install "pyyaml<6", or save the model with to_json',
        symptom="load() missing 1 required positional argument: 'Loader'",
    )


def text_datasets(id: str, *, inside: str, versions: str) -> List[Patch]:
    return [
        Patch(
            f"{id}.{name}.load_data",
            ".drift.ragged_datasets:allow_ragged_arrays",
            after=f"{inside}.{name}",
            versions=versions,
            reason=(
                "This data set is a pickled array of lists, which NumPy loads (from 1.16.3) and builds (from 1.24) "
                "only on request. Keras checks the file's hash, and its later releases make that request too."
            ),
            fix="upgrade to a release whose loader asks for object arrays, such as TensorFlow 2.15",
            symptom="Object arrays cannot be loaded when allow_pickle=False",
        )
        for name in ("imdb", "reuters")
    ]
