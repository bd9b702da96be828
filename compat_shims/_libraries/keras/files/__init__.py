"""Keras 3 saves under few names, refuses many old files, and reads others with its own defaults."""

from functools import partial
from importlib import import_module
from typing import Any, Dict, Iterator, Tuple

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims.shim import Adapt, Clue, Fallback, Fit, Hazard, Patch, Rewrite, Step
from compat_shims.toolkit import Call, Change, Source, is_running

_DESCRIPTIONS = f"{__name__}.descriptions:"
_DESCRIBE_AGAIN = "build the model once, and write model.to_json() again"
_SAVE: Dict[str, Any] = {
    "changed": "3.0",
    "reason": "Keras 2 saved a model under any name, as HDF5 or as a SavedModel folder.",
    "fix": "save under a name that ends in .keras, and use model.export() for a SavedModel",
    "keywords": ("save_format", "signatures", "options", "save_traces"),
    "symptom": "Invalid filepath extension for saving",
}


def _old_weight_file(source: Source) -> Iterator[Tuple[int, str, bool]]:
    for call, is_hint in source.method_calls("save_weights"):
        path = source.text_in(call.args[0]) if call.args and not call.keywords else ""
        if path.endswith((".h5", ".hdf5", ".ckpt")) and not path.endswith(".weights.h5"):
            yield call.lineno, f"saves weights as {path!r}", is_hint


def _watch_checkpoints(change: Change) -> None:
    position = "tf.python.checkpoint.restore.CheckpointPosition."

    def restore(call: Call) -> Any:
        from compat_shims._libraries.keras.files import checkpoint_objects

        return checkpoint_objects.on_restore(change, position + "bind_object", call)

    change.wrap(position + "restore", restore)


def _group_function(home: str, name: str) -> Any:
    return getattr(import_module(f"{__name__}.{home if is_running('keras', '>=3') else 'groups_on_keras_2'}"), name)


SHIMS = [
    Patch(
        "keras.checkpoint_keys",
        _watch_checkpoints,
        versions=">=3",
        reason="Keras 3 gives its weights other keys, so tf.train.Checkpoint finds few of those that Keras 2 wrote.",
        fix="restore the checkpoint once, build the model and its optimizer, and save it again",
    ),
    *(
        Adapt(
            name,
            _DESCRIPTIONS + use,
            changed="3.0",
            reason="Keras 3 does not read the model descriptions of Keras 1 and 2.",
            fix=_DESCRIBE_AGAIN,
            symptom="Could not locate class 'Sequential'",
        )
        for name, use in [
            ("keras.models.model_from_json", "model_from_json"),
            ("keras.Model.from_config", "from_config"),
            ("keras.Sequential.from_config", "from_config"),
        ]
    ),
    Adapt(
        "keras.layers.deserialize",
        _DESCRIPTIONS + "deserialize_layer",
        changed="3.0",
        reason="A description now has to name the module of its class.",
        fix="describe the layer with keras.layers.serialize",
        symptom="Could not locate class 'Dense'",
    ),
    Fallback("keras.models.model_from_config", _DESCRIPTIONS + "model_from_config", removed="3.0", fix=_DESCRIBE_AGAIN),
    Fallback("keras.models.model_from_yaml", _DESCRIPTIONS + "model_from_yaml", removed="2.6", fix=_DESCRIBE_AGAIN),
    Fallback("keras.Model.to_yaml", _DESCRIPTIONS + "to_yaml", removed="2.6", fix="write model.to_json()"),
    Adapt(
        "keras.Model.load_weights",
        f"{__name__}.loading:load_weights",
        changed="3.0",
        reason="Keras 2 read HDF5 files under any name and TensorFlow checkpoints, and converted older layouts.",
        fix="load the weights once, and save them again under a name that ends in .weights.h5",
        keywords=("reshape", "options"),
        symptom="File format not supported",
    ),
    *(
        Adapt(
            name,
            f"{__name__}.loading:load_model",
            changed="3.0",
            reason="Keras 3 reads only some older models, and gives those its own defaults.",
            fix="load the model once, and save it again under a name that ends in .keras",
            keywords=("options",),
            symptom="File format not supported",
        )
        for name in ("keras.models.load_model", "keras.saving.load_model")
    ),
    *(
        Fallback(f"keras.engine.{module}.{name}", build=partial(_group_function, home, name), removed="2.4", fix=fix)
        for module in ("saving", "topology")
        for home, name, fix in [
            ("hdf5_weights", "load_weights_from_hdf5_group", "call model.load_weights"),
            ("hdf5_weights", "load_weights_from_hdf5_group_by_name", "call model.load_weights"),
            ("weight_layouts", "preprocess_weights_for_loading", "call model.load_weights"),
            ("hdf5", "save_weights_to_hdf5_group", "call model.save_weights"),
        ]
    ),
    Adapt(
        "keras.Model.save_weights",
        f"{__name__}.saving:save_weights",
        changed="3.0",
        reason="Keras 2 saved weights under any name, as HDF5 or as a TensorFlow checkpoint.",
        fix="save under a name that ends in .weights.h5",
        keywords=("save_format", "options"),
        symptom="The filename must end in `.weights.h5`",
    ),
    *(
        Adapt(name, f"{__name__}.saving:save", **_SAVE)
        for name in ("keras.Model.save", "keras.models.save_model", "keras.saving.save_model")
    ),
    Step(
        "keras.layers.TextVectorization.compute_output_shape",
        f"{__name__}.adapted_layers:mend_counted_shape",
        of=OLD_LAYER,
        reason="For a column of texts, Keras 3 announces counts with an axis that they do not have.",
        fix="give the texts the shape () and not (1,)",
        versions=">=3",
    ),
    Hazard("keras", f"{__name__}.file_names:find", ">=3"),
    Hazard("keras", f"{__name__}.writers:find"),
    Rewrite("keras", f"{__name__}.name_rewrites:of_writers", ">=3", proves_before="3.0"),
    Rewrite("keras", f"{__name__}.name_rewrites:of_readers", ">=3"),
    Fit("keras", "<2.4", "h5py", "<3", "'str' object has no attribute 'decode'"),
    Clue("keras", before="3.0", find=_old_weight_file, mentioning=("save_weights",)),
]
