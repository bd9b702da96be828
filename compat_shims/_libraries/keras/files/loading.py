"""`load_model` and `load_weights`, for the files that Keras 3 refuses or misreads. Files are only ever read."""

import json
import os
import re
import zipfile
from typing import Any

from compat_shims._libraries.keras.files import formats
from compat_shims._libraries.keras.layers.subclasses.build_and_call import build_by_tracing
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.one_layer import passed_on
from compat_shims.toolkit import Call, Refusal, argument, name_positionals, remembered, satisfies

# What Keras 3 loads from an old description without an error, but to another effect.
_MISREAD = re.compile(
    r'hard_sigmoid|"mask_zero": true|"Masking"|"bilinear"|"activity_regularizer": \{|"Add(Loss|Metric)"|"training": '
    r'|"axis": (null|\[-?\d+,)|"TimeDistributed"|(?<!^\{)"class_name": "(Model|Functional|Sequential)"'
    r'|^\{"class_name": "Sequential"(?!.*"InputLayer")|": "(add|average|concatenate|dot|maximum|minimum|multiply)"'
    r'(?<!"name": "add")|"Conv3DTranspose"'
)


def load_weights(call: Call) -> Any:
    target = argument(call, 0, "filepath")
    path = formats.path_of(target)
    if len(call.args) > 2 or (len(call.args) == 2 and age.current().is_old):
        call.note("The second positional argument is by_name.")
        name_positionals(call, ("filepath", "by_name", "skip_mismatch", "reshape"))
    for key in ("by_name", "reshape", "options"):
        if key in call.kwargs and not call.kwargs[key] and (key != "by_name" or not path.endswith(formats.HDF5_NAMES)):
            call.note(f"{key}={call.kwargs.pop(key)} asks for nothing.")
    if {*call.kwargs} <= {"filepath", "by_name", "skip_mismatch", "reshape"}:
        if formats.is_hdf5(target):
            return _load_hdf5_weights(call, target, path)
        if "reshape" in call.kwargs:
            return call.proceed()
        own = os.path.join(path, "model.weights.h5")
        if path and os.path.isfile(own):
            call.note("Reading the weights in a model's folder.")
            with passed_on():
                return call.function(own, skip_mismatch=argument(call, 1, "skip_mismatch", False))
        prefix = formats.checkpoint_prefix(path)
        if prefix and not call.kwargs.get("by_name") and not argument(call, 1, "skip_mismatch"):
            from compat_shims._libraries.keras.files import checkpoints

            call.note("Reading a TensorFlow checkpoint.")
            with passed_on():
                return checkpoints.read(call.instance, prefix)
    return call.proceed()


def _load_hdf5_weights(call: Call, target: Any, path: str) -> Any:
    from compat_shims._libraries.keras.files import hdf5, hdf5_weights

    with hdf5.opened(target) as file:
        group = hdf5.weights_group(file)
        if hdf5.names(group, "layer_names"):
            with passed_on():
                if build_by_tracing(call.instance):
                    call.note("Making the weights that build() left out.")
                by_name, reshape = (bool(call.kwargs.get(key)) for key in ("by_name", "reshape"))
                reading = hdf5_weights.Reading(group, call.instance, by_name, reshape)
                reading.restore_defaults()
                is_accepted = path.endswith(formats.HDF5_NAMES) and not path.endswith(".weights.h5")
                if reshape or not is_accepted or reading.differs_from_keras_3():
                    call.note("Reading weights in the HDF5 layout of Keras 1 and 2.")
                    return reading.assign(argument(call, 1, "skip_mismatch", False))
    return call.proceed()


def load_model(call: Call) -> Any:
    target = argument(call, 0, "filepath")
    path = formats.path_of(target)
    if "options" in call.kwargs and call.kwargs["options"] is None:
        call.note(f"options={call.kwargs.pop('options')} asks for nothing.")
    if "options" in call.kwargs:
        return call.proceed()
    custom, compile = argument(call, 1, "custom_objects"), argument(call, 2, "compile", True)
    safe_mode = argument(call, 3, "safe_mode", True)
    if formats.is_hdf5(target):
        return _load_hdf5_model(call, target, custom, compile, safe_mode)
    if formats.is_saved_model(path) or (path and os.path.isfile(os.path.join(path, "config.json"))):
        return _load_folder(call, path, custom, compile, safe_mode)
    if path.endswith(".keras") and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            has_metadata = "metadata.json" in archive.namelist()
            version = json.loads(archive.read("metadata.json")).get("keras_version", "3") if has_metadata else "3"
        if satisfies(version, "<3"):
            from compat_shims._libraries.keras.files import archives

            call.note(f"Reading an archive written by Keras {version}.")
            with passed_on():
                return archives.read(path, version, custom, compile, safe_mode)
    return call.proceed()


def _load_hdf5_model(call: Call, target: Any, custom: Any, compile: bool, safe_mode: bool) -> Any:
    from compat_shims._libraries.keras.files import hdf5, hdf5_models
    from compat_shims._libraries.keras.optimizers.update_rules.own_rules import OwnRule

    with hdf5.opened(target) as file:
        version, description = hdf5.keras_version(file), hdf5.text(file, "model_config")
        is_ours = hdf5.FULL_CONFIG in file.attrs or age.KEY in file.attrs
        has_state = compile and "optimizer_weights" in file
        has_loss = compile and "training_config" in file.attrs
        is_theano = hdf5.text(file, "backend") == "theano"
    is_old_file = satisfies(version, "<3")
    is_misread = is_old_file and (has_loss or is_theano or satisfies(version, "<2") or _MISREAD.search(description))
    if not description:
        return call.proceed()
    if not (is_ours or is_misread or age.current().is_old) and formats.path_of(target).endswith(formats.HDF5_NAMES):
        try:
            model = call.proceed()
        except Exception as error:
            if isinstance(error, Refusal):
                raise
        else:
            if not (has_state and isinstance(getattr(model, "optimizer", None), OwnRule)):
                return model
            call.note("Reading the file again, since Keras 3 drops the state of its old optimizer.")
    call.note(f"Reading an HDF5 model written by Keras {version}.")
    with passed_on(), hdf5.opened(target) as file:
        return hdf5_models.from_hdf5(file, version, custom, compile, safe_mode)


def _load_folder(call: Call, path: str, custom: Any, compile: bool, safe_mode: bool) -> Any:
    is_described = os.path.isfile(os.path.join(path, "config.json"))
    if not formats.is_saved_model(path):
        return call.proceed()
    from compat_shims._libraries.keras.files import saved_models, unzipped

    with passed_on():
        if not is_described:
            call.note("Reading a SavedModel.")
            return saved_models.read_saved_model(path, custom, compile, safe_mode)
        try:
            known = {**remembered(saved_models.SavedHere).classes, **(custom or {})}
            return unzipped.read(call.function, path, known, compile, safe_mode)
        except TypeError as error:
            if "Could not locate" not in str(error):
                raise
            call.note("Reading a SavedModel.")
            return saved_models.traced_model(path, "A custom class or function is not in `custom_objects`.", safe_mode)
