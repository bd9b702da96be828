"""Sends old code that imports from tensorflow.python.keras to tf.keras."""

from functools import partial
from typing import Any, Dict

from compat_shims.toolkit import NotApplicable, is_running, resolve

_STALE = "tensorflow.python.keras"
# The parts that belong to one Keras's models, and the public modules that have their contents.
_PUBLIC = {
    "": ("",),
    "engine": (".layers", ".models"),
    "optimizer_v1": (".optimizers.legacy", ".optimizers"),
    "optimizer_v2": (".optimizers.legacy", ".optimizers", ".optimizers.schedules"),
    "saving": (".models",),
    "utils": (".utils",),
    **{
        name: ("." + name,)
        for name in "activations backend callbacks constraints initializers layers losses metrics models optimizers "
        "regularizers".split()
    },
}


def on_keras_3(module_name: str, module: Any) -> Dict[str, Any]:
    package = module_name[len(_STALE) + 1 :].partition(".")[0]
    if package not in _PUBLIC or "legacy_rnn" in module_name:
        return {}
    homes = [*_PUBLIC[package], ".layers", ".models"] if package in ("layers", "models") else _PUBLIC[package]
    return {
        name: partial(_counterpart, homes, name)
        for name, value in vars(module).items()
        if not name.startswith("_") and callable(value) and str(getattr(value, "__module__", "")).startswith(_STALE)
    }


def on_keras_2(module_name: str, module: Any) -> Dict[str, Any]:
    """Beside earlier releases the copy still trains, and a program that works is left alone."""
    return on_keras_3(module_name, module) if is_running("keras", ">=2.13,<3") else {}


def _counterpart(homes: Any, name: str) -> Any:
    for home in homes:
        try:
            return resolve(f"tensorflow.keras{home}.{name}")
        except NotApplicable:
            continue
    raise NotApplicable(name)
