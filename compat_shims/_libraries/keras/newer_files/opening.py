"""The loading functions. They look at who wrote a file, and leave all but Keras 3's to Keras."""

import json
from contextlib import contextmanager
from importlib import import_module
from typing import Any, Iterator

from compat_shims._libraries.keras.newer_files import saved_files
from compat_shims._libraries.keras.newer_files.refusals import explained
from compat_shims.toolkit import Call, argument, is_running


@contextmanager
def _reading(call: Call, target: Any, version: str) -> Iterator[None]:
    call.note(f"Reading what Keras {version} wrote.")
    with explained(saved_files.path_of(target) or "The saved model"):
        yield


def load_model(call: Call) -> Any:
    target = argument(call, 0, "filepath")
    saved = saved_files.find(target)
    if saved is None or not saved.description:
        if saved_files.names_stand_ins(target):
            _register_stand_ins(call)
        return call.proceed()
    with _reading(call, target, saved.version):
        from compat_shims._libraries.keras.newer_files import whole_models

        custom, compile = argument(call, 1, "custom_objects"), argument(call, 2, "compile", True)
        return whole_models.load(saved, custom, compile, argument(call, 3, "safe_mode", True) is not False)


def load_weights(call: Call) -> Any:
    target = argument(call, 0, "filepath")
    saved = saved_files.find(target)
    if saved is None:
        return call.proceed()
    with _reading(call, target, saved.version):
        from compat_shims._libraries.keras.newer_files import whole_models

        # 2.12 put skip_mismatch before by_name.
        is_swapped = is_running("keras", ">=2.12")
        by_name = argument(call, 2 if is_swapped else 1, "by_name", False)
        skip_mismatch = argument(call, 1 if is_swapped else 2, "skip_mismatch", False)
        return whole_models.load_weights(saved, call.instance, bool(by_name), bool(skip_mismatch))


def model_from_json(call: Call) -> Any:
    text = argument(call, 0, "json_string")
    text = text.decode("utf-8", "replace") if isinstance(text, bytes) else text
    if not isinstance(text, str) or not saved_files.is_keras_3_json(text):
        if isinstance(text, str) and saved_files.STAND_IN_PACKAGE in text:
            _register_stand_ins(call)
        return call.proceed()
    with _reading(call, None, "3"):
        from compat_shims._libraries.keras.newer_files.revival import Reader

        return Reader(text, "", argument(call, 1, "custom_objects"), safe_mode=True).model(json.loads(text))


def _register_stand_ins(call: Call) -> None:
    call.note("The model came from Keras 3, and has layers that keep its meaning.")
    for module in ("stand_ins", "newer_activations"):
        import_module(f"{__name__.rpartition('.')[0]}.{module}")
