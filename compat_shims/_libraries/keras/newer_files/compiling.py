"""Compiling a model with the optimizer, losses and metrics that its file names."""

from typing import Any, Dict

from compat_shims._libraries.keras.newer_files.installed import keras
from compat_shims._libraries.keras.newer_files.options import is_built_in
from compat_shims._libraries.keras.newer_files.refusals import Inexpressible, about
from compat_shims._libraries.keras.newer_files.revival import Reader, is_object

_PLAIN = {"loss_weights": None, "run_eagerly": False, "steps_per_execution": 1}
# Keras 2 picks these by the shapes of the output, so they are names and not functions.
_BY_SHAPE = ("accuracy", "acc", "crossentropy", "ce")


def compile_as_saved(model: Any, setup: Dict[str, Any], reader: Reader) -> None:
    if any("compile" in vars(cls) and not is_built_in(cls) for cls in type(model).__mro__):
        # As with Keras's own files, a custom compile() is for the program to call.
        return
    with about("Its training setup"), reader.scope():
        optimizer: Any = setup.get("optimizer_config") or setup.get("optimizer")
        if optimizer is None:
            raise Inexpressible("It names no optimizer, as when Keras 3.10 saves a model as .h5 first.")
        if is_object(optimizer) and optimizer["class_name"] == "LossScaleOptimizer":
            optimizer = optimizer["config"]["inner_optimizer"]
        model.compile(
            optimizer=reader.revive(optimizer, "optimizers"),
            loss=_objectives(setup.get("loss"), "losses", reader),
            metrics=_objectives(setup.get("metrics"), "metrics", reader),
            weighted_metrics=_objectives(setup.get("weighted_metrics"), "metrics", reader),
            **{key: reader.revive(setup[key]) for key, idle in _PLAIN.items() if setup.get(key) not in (None, idle)},
        )


def _objectives(saved: Any, module: str, reader: Reader) -> Any:
    if isinstance(saved, str):
        if saved in _BY_SHAPE:
            return saved
        holder = getattr(keras, module)
        if saved not in reader.custom and not hasattr(holder, saved):
            # Keras 3 also takes a class by its name in lower case.
            saved = next((name for name in dir(holder) if name.lower() == saved.replace("_", "")), saved)
        found = reader.function(saved, module)
        # A name that Keras knows stays as it is, as the logs show it.
        return saved if found is getattr(holder, saved, None) else found
    if is_object(saved) and saved["class_name"] == "__tuple__":
        return _objectives(saved.get("items", saved.get("config")), module, reader)
    if isinstance(saved, list):
        return [_objectives(each, module, reader) for each in saved]
    if isinstance(saved, dict) and not is_object(saved):
        return {key: _objectives(each, module, reader) for key, each in saved.items()}
    return reader.revive(saved, module)
