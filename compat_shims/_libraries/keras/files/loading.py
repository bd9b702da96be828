"""Keras 3 refuses many of the files that Keras 1 and 2 wrote, and reads others with today's defaults."""

from compat_shims.shim import Adapt, Fallback

SHIMS = [
    Adapt(
        "keras.Model.load_weights",
        ".keras_files.loading:load_weights",
        changed="3.0",
        reason="Keras 2 read HDF5 files under any name and TensorFlow checkpoints, and converted older layouts.",
        fix="load the weights once, and save them again under a name that ends in .weights.h5",
        keywords=("reshape", "options"),
        symptom="File format not supported",
    ),
    *(
        Adapt(
            name,
            ".keras_files.loading:load_model",
            changed="3.0",
            reason="Keras 3 reads only some older models, and gives those its own defaults.",
            fix="load the model once, and save it again under a name that ends in .keras",
            keywords=("options",),
            symptom="File format not supported",
        )
        for name in ("keras.models.load_model", "keras.saving.load_model")
    ),
    *(
        Fallback(
            f"keras.engine.{module}.{name}",
            ".keras_files.weights:" + name,
            removed="2.4",
            fix="call model.load_weights",
        )
        for module in ("saving", "topology")
        for name in ("load_weights_from_hdf5_group", "load_weights_from_hdf5_group_by_name")
    ),
]
