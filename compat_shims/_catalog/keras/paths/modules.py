"""Modules that Keras merged into its public ones, or moved under `keras.src`."""

from compat_shims._catalog.keras.paths._tables import table, version
from compat_shims._entries import Namespace

SHIMS = [
    *(
        Namespace(name, *sources, added=version(added), removed=removed, fix="import from " + sources[0])
        for name, (added, removed, *sources) in table("modules").items()
        if name != "keras.preprocessing.text"
    ),
    # tf.keras still has this one, so only a clue can tell which of the two a file means.
    Namespace(
        "keras.preprocessing.text",
        *table("modules")["keras.preprocessing.text"][2:],
        removed="3.0",
        fix="import from tensorflow.keras.preprocessing.text",
        _dates_code=False,
    ),
    # Editors offered these paths, since that is where the public modules really were.
    Namespace("keras.api", "keras", removed="3.10", fix="import from keras", _dates_code=False),
    *(
        Namespace(f"keras.api.{api}.keras", "tensorflow.keras", removed="3.0", fix="import from tensorflow.keras")
        for api in ("_v1", "_v2")
    ),
]
