"""tensorflow.python.keras was tf.keras until TensorFlow 2.6, and has been an abandoned copy since."""

from typing import Any, Iterator, Optional, Tuple

from compat_shims._entries import Clue, MeaningRule, Rule
from compat_shims.shim import Alias

_STALE = "tensorflow.python.keras"
_FIX = "import from tensorflow.keras"
_REASON = "tensorflow.python.keras is an abandoned copy of Keras, which cannot train or mix with tf.keras."
_MODELS = frozenset(["Model", "Sequential", "Input", "load_model", "model_from_json"])
_LOST_PACKAGES = ("applications", "datasets", "preprocessing", "wrappers", "_impl")
_KEPT_PACKAGES = ("layers", "optimizers", "callbacks", "engine", "utils", "models", "backend", "losses", "metrics")
_NEEDING_THEIR_OWN_MODEL = (".layers.", ".optimizer", ".ModelCheckpoint", ".TensorBoard", ".Sequence")


def _lost(name: str) -> Optional[Alias]:
    path = name[len(_STALE) + 1 :]
    if path.partition(".")[0] not in (*_LOST_PACKAGES, *_KEPT_PACKAGES):
        return None
    target = "tensorflow" if path == "_impl" else "tensorflow.keras." + path
    return Alias(name, target, removed="2.6", fix=_FIX, _library="keras", _dates_code=False)


def _uses_that_need_tf_keras(facts: Any) -> Iterator[Tuple[int, str]]:
    """The copy's helpers still work, so only a model of its own, or its parts in another's model, show age."""
    uses = [use for use in facts.uses if not use.conditional]
    has_model = any(use.name.rpartition(".")[2] in _MODELS and "keras." in use.name for use in uses)
    for use in uses:
        path = use.name[len(_STALE) :] if use.name.startswith(_STALE + ".") else ""
        is_part = has_model and any(part in path for part in _NEEDING_THEIR_OWN_MODEL)
        if path and (is_part or path.rpartition(".")[2] in _MODELS or path.split(".")[1] in _LOST_PACKAGES):
            yield use.node.lineno, "uses " + use.name


def _redirect(name: str, derive: str, changed: str) -> MeaningRule:
    return MeaningRule(
        name,
        ".keras_utils.stale_copy:" + derive,
        changed=changed,
        under=(_STALE,),
        reason=_REASON,
        fix=_FIX,
        _library="keras",
    )


SHIMS = [
    Clue("keras", before="2.6", find=_uses_that_need_tf_keras),
    Rule("tf.python.keras.lost_names", _lost, under=(_STALE,), _library="keras"),
    _redirect("tf.python.keras", "on_keras_3", "3.0"),
    _redirect("tf.python.keras.beside_keras_2", "on_keras_2", "2.6"),
]
