"""tensorflow.python.keras was tf.keras until TensorFlow 2.6, and has been an abandoned copy since."""

from typing import Any, Iterator, Optional, Tuple

from compat_shims.shim import Alias, Clue, MeaningRule, Rule

_STALE = "tensorflow.python.keras"
_FIX = "import from tensorflow.keras"
_REASON = "tensorflow.python.keras is an abandoned copy of Keras, which cannot train or mix with tf.keras."
_MODELS = frozenset(["Model", "Sequential", "Input", "load_model", "model_from_json"])
_HAS_MODEL = "makes a Keras model"
_LOST_PACKAGES = ("applications", "datasets", "preprocessing", "wrappers", "_impl")
_KEPT_PACKAGES = ("layers", "optimizers", "callbacks", "engine", "utils", "models", "backend", "losses", "metrics")
_NEEDING_THEIR_OWN_MODEL = (".layers.", ".optimizer", ".ModelCheckpoint", ".TensorBoard", ".Sequence")


def _lost(name: str) -> Optional[Alias]:
    path = name[len(_STALE) + 1 :]
    if path.partition(".")[0] not in (*_LOST_PACKAGES, *_KEPT_PACKAGES):
        return None
    target = "tensorflow" if path == "_impl" else "tensorflow.keras." + path
    return Alias(name, target, removed="2.6", fix=_FIX, library="keras", dates_code=False)


def _models(source: Any) -> Iterator[Tuple[int, str]]:
    return ((use.node.lineno, "uses " + use.name) for use in source.uses if use.name.rpartition(".")[2] in _MODELS)


def _stale_uses(source: Any) -> Iterator[Tuple[str, Tuple[int, str]]]:
    for use in source.uses:
        if use.name.startswith(_STALE + "."):
            yield use.name[len(_STALE) :], (use.node.lineno, "uses " + use.name)


def _models_and_lost_packages(source: Any) -> Iterator[Tuple[int, str]]:
    """The copy's helpers still work, so only a model of its own, or its parts in another's model, show age."""
    for path, sighting in _stale_uses(source):
        if path.rpartition(".")[2] in _MODELS or path.split(".")[1] in _LOST_PACKAGES:
            yield sighting


def _parts(source: Any) -> Iterator[Tuple[int, str]]:
    return (seen for path, seen in _stale_uses(source) if any(part in path for part in _NEEDING_THEIR_OWN_MODEL))


def _redirect(name: str, derive: str, changed: str) -> MeaningRule:
    return MeaningRule(
        name,
        ".keras_utils.stale_copy:" + derive,
        changed=changed,
        under=(_STALE,),
        reason=_REASON,
        fix=_FIX,
        library="keras",
    )


SHIMS = [
    Clue("keras", trait=_HAS_MODEL, find=_models),
    Clue("keras", before="2.6", find=_models_and_lost_packages),
    Clue("keras", before="2.6", find=_parts, given=_HAS_MODEL),
    Rule("tf.python.keras.lost_names", _lost, under=(_STALE,), library="keras"),
    _redirect("tf.python.keras", "on_keras_3", "3.0"),
    _redirect("tf.python.keras.beside_keras_2", "on_keras_2", "2.6"),
]
