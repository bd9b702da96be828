"""Saving under the names and with the arguments that Keras 3 refuses."""

import os
from typing import Any

from compat_shims._libraries.keras.files import formats
from compat_shims._libraries.keras.own_files import saved_ages
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.toolkit import Call, argument, name_positionals

_SAVE_ORDER = ("filepath", "overwrite", "include_optimizer", "save_format", "signatures", "options", "save_traces")


def save_weights(call: Call) -> Any:
    path = formats.path_of(argument(call, 0, "filepath"))
    has_old_arguments = isinstance(argument(call, 2, "save_format"), str) or {"save_format", "options"} & {*call.kwargs}
    if "max_shard_size" in call.kwargs or (path.endswith(("weights.json", ".weights.h5")) and not has_old_arguments):
        return call.proceed()
    if not path or isinstance(argument(call, 2, "save_format"), (int, float)):
        return call.proceed()
    name_positionals(call, ("filepath", "overwrite", "save_format", "options"))
    with passed_on():
        _write_weights(call, path, **call.kwargs)


def _write_weights(
    call: Call, path: str, filepath: Any, overwrite: bool = True, save_format: Any = None, options: Any = None
) -> None:
    model = call.instance
    if options is not None:
        raise TypeError("compat_shims: save_weights(options=) is not supported on Keras 3.")
    if not model.built and not model.weights:
        raise ValueError(f"Model {model.name!r} has no weights to save yet. Build it, or call it on some data, first.")
    if formats.wants_hdf5(path, save_format, age.current().is_standalone_before("2.4")):
        from compat_shims._libraries.keras.files import hdf5

        call.note("Writing the weights in the HDF5 layout of Keras 2.")
        if _may_write(path, overwrite):
            with hdf5.opened(path, "w") as file:
                hdf5.write_weights(file, model)
    else:
        from compat_shims._libraries.keras.files import checkpoints

        call.note("Writing the weights as a TensorFlow checkpoint.")
        if _may_write(path + ".index", overwrite):
            checkpoints.write(model, path)


def save(call: Call) -> Any:
    """For the method, and for the function that takes the model first."""
    skipped = 0 if call.instance is not None else 1
    model = argument(call, 0, "model") if skipped else call.instance
    target = argument(call, skipped, "filepath")
    path = formats.path_of(target)
    is_hdf5_name = path.endswith(formats.HDF5_NAMES)
    is_native = "zipped" in call.kwargs or path.startswith("hf://") or target is None
    if is_native or (path.endswith(".keras") and call.kwargs.get("save_format") not in ("h5", "tf")):
        return call.proceed()
    if not age.current().is_old and not saved_ages.has_old_layers(model):
        if len(call.args) == skipped + 3 or (is_hdf5_name and call.kwargs.get("save_format") != "tf"):
            if {*call.kwargs} <= {"model", "filepath", "overwrite", "include_optimizer", "save_format"}:
                return call.proceed()
    name_positionals(call, ("model",) * skipped + _SAVE_ORDER)
    call.kwargs.pop("model", None)
    with passed_on():
        _write_model(call, model, path, **call.kwargs)


def _write_model(
    call: Call,
    model: Any,
    path: str,
    filepath: Any,
    overwrite: bool = True,
    include_optimizer: bool = True,
    save_format: Any = None,
    signatures: Any = None,
    options: Any = None,
    save_traces: bool = True,
) -> None:
    if not path or formats.wants_hdf5(path, save_format, age.current().is_standalone_before("2.4")):
        from compat_shims._libraries.keras.files import hdf5

        call.note("Writing the model in the HDF5 layout of Keras 2.")
        if _may_write(path, overwrite):
            hdf5.write_model(filepath, model, include_optimizer)
    else:
        from compat_shims._libraries.keras.files import saved_models

        call.note("Writing a folder that holds both a Keras 3 model and a SavedModel.")
        if _may_write(path, overwrite):
            saved_models.write(model, path, include_optimizer, signatures, options)


def _may_write(path: str, overwrite: bool) -> bool:
    from keras.src.utils.io_utils import ask_to_proceed_with_overwrite

    return overwrite or not os.path.exists(path) or ask_to_proceed_with_overwrite(path)
