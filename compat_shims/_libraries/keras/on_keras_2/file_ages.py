"""The age of a saved model, which Keras 2 would otherwise take from the code that loads it."""

import json
import os
import re
from typing import Any, Optional

from compat_shims._libraries.keras.newer_files import saved_files
from compat_shims._libraries.keras.shared import age
from compat_shims.toolkit import Call, argument, release

_IN_A_FOLDER = re.compile(b'"%s": ({[^{}]*})' % age.KEY.encode())
_CONTAINERS = ("compiled_loss", "compiled_metrics")


def write(call: Call) -> Any:
    """Plain Keras passes over an item of the metadata that it does not know."""
    metadata, made = call.proceed(), age.of(argument(call, 0, "model"))
    if made is not None and made.precedes("2.12", ""):
        metadata[age.KEY] = made.as_data()
    return metadata


def load(call: Call) -> Any:
    target = argument(call, 0, "filepath")
    writer = _stored_age(target) or _age_in_doubt(target)
    if writer is None or writer.as_data() == age.current().as_data():
        return call.proceed()
    call.note(because=writer.because())
    with age.assumed(writer):
        model = call.proceed()
    # compile() makes these anew, and so ends the file's say in the loss.
    for container in filter(None, (getattr(model, name, None) for name in _CONTAINERS)):
        vars(container)["_old_age"] = writer
    return model


def _stored_age(target: Any) -> Optional[age.CodeAge]:
    text = ""
    metadata = os.path.join(saved_files.path_of(target), "keras_metadata.pb")
    if saved_files.by_keras_2(target):
        with saved_files.opened(target) as file:
            text = saved_files.text(file, age.KEY)
    elif saved_files.path_of(target) and os.path.isfile(metadata):
        with open(metadata, "rb") as file:
            found = _IN_A_FOLDER.search(file.read())
        text = found.group(1).decode() if found else ""
    return age.from_data(json.loads(text)) if text else None


def _age_in_doubt(target: Any) -> Optional[age.CodeAge]:
    """A program that is known to be for another release had that release's meanings at home, whatever it loaded."""
    saved, loader = saved_files.by_keras_2(target), age.current()
    if saved is None or not loader.is_old or not saved_files.is_standalone_writer(saved.version):
        return None
    next_release = "2.3" if release(saved.version) < release("2.3") else "2.4"
    return age.FileAge(saved.version) if loader.era.is_unsure_of(next_release) and not loader.is_tf_keras else None


def as_loaded(call: Call) -> Any:
    """For the losses or the metrics of a model, as its step is traced."""
    writer = age.of(call.instance)
    if writer is None:
        return call.proceed()
    with age.assumed(writer):
        return call.proceed()
