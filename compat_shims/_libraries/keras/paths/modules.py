"""Modules that Keras merged into its public ones, or moved under `keras.src`."""

from compat_shims._libraries.keras.paths._tables import table, version
from compat_shims.shim import Namespace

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
        dates_code=False,
    ),
    Namespace(
        "keras.initializations",
        ".keras_utils.initializations",
        removed="2.0",
        fidelity="approximate",
        reason="The distributions are Keras 1's, but a seed gives other values.",
        fix="use keras.initializers, with add_weight()",
    ),
    Namespace(
        "keras.dtensor.experimental.optimizers", "keras.optimizers", removed="3.0", fix="import from keras.optimizers"
    ),
    # These can be reached as attributes or through `keras`, so code that names them may be of any age.
    Namespace("keras.saving", "keras.saving", fix="write keras.saving", dates_code=False),
    Namespace(
        "tf.compat.v1.keras",
        "tensorflow.keras",
        removed="3.0",
        fix="import from tensorflow.keras",
        library="keras",
        dates_code=False,
    ),
    # Editors offered these paths, since that is where the public modules really were.
    Namespace("keras.api", "keras", fix="import from keras", dates_code=False),
    *(
        Namespace(f"keras.api.{api}.keras", "tensorflow.keras", removed="3.0", fix="import from tensorflow.keras")
        for api in ("_v1", "_v2")
    ),
]
