"""tensorflow.python.keras was tf.keras until TensorFlow 2.6, and has been an abandoned copy since."""

from functools import partial
from typing import Any, Callable, Dict, Iterator, Optional, Sequence, Tuple

from compat_shims.shim import Alias, Clue, MeaningRule, Patch, Rule
from compat_shims.toolkit import Call, Change, NotApplicable, Source, argument, is_running, resolve

_STALE = "tensorflow.python.keras"
_FIX = "import from tensorflow.keras"
_REASON = "tensorflow.python.keras is an abandoned copy of Keras, which cannot train or mix with tf.keras."
_MODELS = frozenset(["Model", "Sequential", "Input", "load_model", "model_from_json"])
_HAS_MODEL = "makes a Keras model"
_LOST_PACKAGES = ("applications", "datasets", "preprocessing", "wrappers", "_impl")
_KEPT_PACKAGES = ("layers", "optimizers", "callbacks", "engine", "utils", "models", "backend", "losses", "metrics")
_NEEDING_THEIR_OWN_MODEL = (".layers.", ".optimizer", ".ModelCheckpoint", ".TensorBoard", ".Sequence")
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


def _on_keras_3(module_name: str, module: Any) -> Dict[str, Any]:
    package = module_name[len(_STALE) + 1 :].partition(".")[0]
    if package not in _PUBLIC or "legacy_rnn" in module_name:
        return {}
    homes = [*_PUBLIC[package], ".layers", ".models"] if package in ("layers", "models") else _PUBLIC[package]
    return {
        name: partial(_counterpart, homes, name)
        for name, value in vars(module).items()
        if not name.startswith("_") and callable(value) and str(getattr(value, "__module__", "")).startswith(_STALE)
    }


def _on_keras_2(module_name: str, module: Any) -> Dict[str, Any]:
    """Beside earlier releases the copy still trains, and a program that works is left alone."""
    return _on_keras_3(module_name, module) if is_running("keras", ">=2.13,<3") else {}


def _counterpart(homes: Sequence[str], name: str) -> Any:
    for home in homes:
        try:
            return resolve(f"tensorflow.keras{home}.{'Optimizer' if name == 'OptimizerV2' else name}")
        except NotApplicable:
            continue
    raise NotApplicable(name)


def _lost(name: str) -> Optional[Alias]:
    path = name[len(_STALE) + 1 :]
    if path.partition(".")[0] not in (*_LOST_PACKAGES, *_KEPT_PACKAGES):
        return None
    target = "tensorflow" if path == "_impl" else "tensorflow.keras." + path
    return Alias(name, target, removed="2.6", fix=_FIX, library="keras", dates_code=False)


def _models(source: Source) -> Iterator[Tuple[int, str]]:
    return ((use.node.lineno, "uses " + use.name) for use in source.uses if use.name.rpartition(".")[2] in _MODELS)


def _stale_uses(source: Source) -> Iterator[Tuple[str, Tuple[int, str]]]:
    for use in source.uses:
        if use.name.startswith(_STALE + "."):
            yield use.name[len(_STALE) :], (use.node.lineno, "uses " + use.name)


def _models_and_lost_packages(source: Source) -> Iterator[Tuple[int, str]]:
    """The copy's helpers still work, so only a model of its own, or its parts in another's model, show age."""
    for path, sighting in _stale_uses(source):
        if path.rpartition(".")[2] in _MODELS or path.split(".")[1] in _LOST_PACKAGES:
            yield sighting


def _parts(source: Source) -> Iterator[Tuple[int, str]]:
    return (seen for path, seen in _stale_uses(source) if any(part in path for part in _NEEDING_THEIR_OWN_MODEL))


def _redirect(name: str, derive: Callable[[str, Any], Dict[str, Any]], changed: str) -> MeaningRule:
    return MeaningRule(name, derive, changed=changed, under=(_STALE,), reason=_REASON, fix=_FIX, library="keras")


def _know_todays_tensors(change: Change) -> None:
    uses = change.code.facts.uses if change.code and change.code.facts else ()
    if any(use.name == _STALE + ".backend.is_keras_tensor" for use in uses):
        change.wrap("tf.python.keras.backend.is_keras_tensor", _is_keras_tensor)


def _is_keras_tensor(call: Call) -> Any:
    if type(argument(call, 0, "x")).__module__.startswith(("keras.", "tf_keras.")):
        call.note()
        return resolve("keras.backend.is_keras_tensor")(argument(call, 0, "x"))
    return call.proceed()


SHIMS = [
    Patch(
        "tf.python.keras.backend.is_keras_tensor.of_keras",
        _know_todays_tensors,
        mentioning="is_keras_tensor",
        per_file=True,
        versions=">=2.6",
        reason=_REASON,
        fix=_FIX,
        library="keras",
    ),
    Clue("keras", trait=_HAS_MODEL, find=_models),
    Clue("keras", before="2.6", find=_models_and_lost_packages),
    Clue("keras", before="2.6", find=_parts, given=_HAS_MODEL),
    Rule("tf.python.keras.lost_names", _lost, under=(_STALE,), library="keras"),
    _redirect("tf.python.keras", _on_keras_3, "3.0"),
    _redirect("tf.python.keras.beside_keras_2", _on_keras_2, "2.6"),
]
