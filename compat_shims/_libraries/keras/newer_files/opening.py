"""The loading functions. They look at who wrote a file, and leave to Keras all that it reads rightly."""

import json
import os
import re
import sys
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any, Callable, Iterator, Optional

from compat_shims._libraries.keras.newer_files import flavour, saved_files
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible, explained
from compat_shims._libraries.keras.newer_files.saved_files import Saved
from compat_shims.toolkit import Call, argument, is_running, release, set_argument

_VERSION = re.compile(r'"keras_version": "([^"]+)"')


@contextmanager
def _reading(call: Call, target: Any, version: str) -> Iterator[None]:
    call.note(f"Reading what Keras {version} wrote.")
    writer = "Keras 3" if saved_files.is_newer(version + ".") else f"Keras {version}"
    with explained(saved_files.path_of(target) or "The saved model", writer):
        yield


def _found(call: Call, target: Any) -> Optional[Saved]:
    saved = saved_files.find(target, reads_archives=not flavour.asks_bundled(call) and is_running("keras", ">=2.12"))
    return saved if saved and flavour.choose(call) else None


def load_model(call: Call) -> Any:
    target = argument(call, 0, "filepath")
    saved = _found(call, target)
    custom, compile = argument(call, 1, "custom_objects"), argument(call, 2, "compile", True)
    if saved is not None and saved.description:
        with _reading(call, target, saved.version):
            from compat_shims._libraries.keras.newer_files import whole_models

            return whole_models.load(saved, custom, compile, argument(call, 3, "safe_mode", True) is not False)
    if saved_files.names_stand_ins(target):
        _register_stand_ins(call)
    saved = saved_files.by_keras_2(target)
    if saved is not None and saved.description:
        return _of_keras_2(call, saved, partial(_from_copy, call, saved, custom, True, compile))
    path = saved_files.path_of(target)
    return _from_folder(call, path) if os.path.isdir(path) else call.proceed()


def load_weights(call: Call) -> Any:
    target = argument(call, 0, "filepath")
    saved = _found(call, target)
    if saved is None:
        saved = saved_files.by_keras_2(target)
        if saved is None:
            return call.proceed()
        return _of_keras_2(call, saved._replace(description=""), partial(_from_copy, call, saved, None, False, False))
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
    if not isinstance(text, str):
        return call.proceed()
    if saved_files.is_keras_3_json(text) and flavour.choose(call):
        with _reading(call, None, "3"):
            from compat_shims._libraries.keras.newer_files.revival import Reader

            return Reader(text, "", argument(call, 1, "custom_objects"), safe_mode=True).model(json.loads(text))
    if saved_files.STAND_IN_PACKAGE in text:
        _register_stand_ins(call)
    version = _VERSION.search(text)
    if version is None:
        return call.proceed()
    saved = Saved(None, "json", version.group(1), text)
    return _of_keras_2(call, saved, partial(_from_translation, call, saved))


def _of_keras_2(call: Call, saved: Saved, translated: Callable[[], Any]) -> Any:
    is_standalone = _is_standalone(call)
    is_other_kind = saved_files.is_standalone_writer(saved.version) != is_standalone
    is_masked = '"Bidirectional"' in saved.description and saved_files.has_masks(saved.description)
    if not (is_other_kind and (is_masked or '"bilinear"' in saved.description) and flavour.choose(call)):
        try:
            return call.proceed()
        except Exception as error:
            is_later = (is_standalone and is_other_kind) or _is_later(call, saved.version)
            # With weights alone, only the encoding of text can stand in the way.
            if not (is_later and (saved.description or "'decode'" in str(error)) and flavour.choose(call)):
                raise
    with _reading(call, saved.target, saved.version):
        return translated()


def _is_later(call: Call, version: str) -> bool:
    package = sys.modules["tensorflow"].keras if flavour.asks_bundled(call) else sys.modules["keras"]
    installed = release(getattr(package, "__version__", "2.15"))
    # One number stood for TensorFlow 1.13 to 2.1, and another for 2.3 and 2.4.
    return release(version) > installed or (version in ("2.2.4-tf", "2.4.0") and release(version) == installed)


def _from_copy(call: Call, saved: Saved, custom_objects: Any, wants_model: bool, compile: bool) -> Any:
    from compat_shims._libraries.keras.newer_files.keras_2_files import readable_copy

    with readable_copy(saved, custom_objects, wants_model, compile) as path:
        set_argument(call, 0, "filepath", path)
        return call.proceed()


def _from_translation(call: Call, saved: Saved) -> Any:
    from compat_shims._libraries.keras.newer_files import keras_2_descriptions, saved_functions

    custom = saved_functions.custom_objects(argument(call, 1, "custom_objects"))
    set_argument(
        call, 0, "json_string", keras_2_descriptions.Translator(saved.version, custom).model(saved.description)
    )
    return call.proceed()


def _from_folder(call: Call, folder: str) -> Any:
    """A SavedModel holds traced graphs, which cannot be rewritten for an earlier TensorFlow."""
    try:
        return call.proceed()
    except Exception as error:
        writer = saved_files.tensorflow_that_saved(folder)
        is_later = writer and release(writer) > release(sys.modules["tensorflow"].__version__)
        if not ((is_later or (writer and _is_standalone(call))) and flavour.choose(call)):
            raise
        with explained(folder, f"TensorFlow {writer}"):
            raise Inexpressible(
                f"Reading that SavedModel folder ends in {type(error).__name__}: {error}\n"
                "Load it with the TensorFlow that wrote it, and save it under a name that ends in .h5."
            ) from error


def _is_standalone(call: Call) -> bool:
    return not flavour.asks_bundled(call) and is_running("keras", "<2.4")


def _register_stand_ins(call: Call) -> None:
    if flavour.choose(call):
        call.note("The model came from another Keras, and has layers that keep its meaning.")
        for module in ("stand_ins", "newer_activations"):
            import_module(f"{__name__.rpartition('.')[0]}.{module}")
