"""Which Keras a model was compiled for."""

from typing import Any, MutableMapping, Optional
from weakref import WeakKeyDictionary

from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.training import log_names
from compat_shims.toolkit import Call, Era, doubt, program_era

_compiled_in: MutableMapping[Any, Era] = WeakKeyDictionary()


def remember(call: Call) -> None:
    era = call.era()
    if not era.is_old() and not era.follows("3.0"):
        era = _built_in(call.instance) or era
    if era.is_old():
        _compiled_in[call.instance] = era


def _built_in(model: Any) -> Optional[Era]:
    """The era of the old library that made most of a model's layers. One old layer does not make a model old."""
    layers = [layer for layer in model._flatten_layers() if vars(layer).get("_layers") == [] and layer.weights]
    known = [era for era in (getattr(age.of(layer), "era", None) for layer in layers) if era is not None]
    return known[0] if 2 * len(known) > len(layers) else None


def era_of(call: Call) -> Era:
    """A model keeps the era of the code that compiled or built it, whoever trains it."""
    return _compiled_in.get(call.instance) or call.era()


def compiled_by_old_code(model: Any) -> bool:
    return model in _compiled_in


def is_standalone(era: Era) -> bool:
    """Whether old code is for `keras` itself. Until 2.4 that was another code base than tf.keras."""
    return era.may_be_old() and dialect.is_standalone(era.traits)


def end_of_old_fit(era: Era) -> str:
    """TensorFlow 2.2 rewrote `compile` and `fit`. Its Keras is 2.3, and standalone Keras followed with 2.4."""
    return "2.4" if is_standalone(era) else "2.3"


def shows(era: Era, verb: str, key: str) -> bool:
    """Whether the code, or the user's program around it, does something with a key of the logs."""
    return any(log_names.trait(verb, key) in each.traits for each in (era, program_era("keras")))


def predates(era: Era, changed: str, subject: str) -> bool:
    """Whether the old meaning applies. Ask only where the numbers would differ, since doubt is a warning."""
    if era.is_unsure_of(changed):
        doubt(era, subject, changed)
    return era.precedes(changed)


def predates_standalone(era: Era, changed: str, subject: str) -> bool:
    return is_standalone(era) and predates(era, changed, subject)
