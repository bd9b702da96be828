"""Which Keras a model was compiled for."""

from typing import Any, MutableMapping, Optional
from weakref import WeakKeyDictionary

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.shared import age, callers, internals
from compat_shims.toolkit import Call, Era, doubt, remembered


class _CompiledByOldCode:
    def __init__(self) -> None:
        self.eras: MutableMapping[Any, Era] = WeakKeyDictionary()


def remember(call: Call) -> None:
    era = toolkit.era_of(callers.dating(toolkit.caller_code("keras")), "keras")
    if not era.is_old() and not era.follows("3.0") and toolkit.is_running("keras", ">=3"):
        era = _built_in(call.instance) or era
    if era.is_old():
        remembered(_CompiledByOldCode).eras[call.instance] = era


def _built_in(model: Any) -> Optional[Era]:
    """The era of the old library that made most of a model's layers. One old layer does not make a model old."""
    layers = internals.all_layers(model)
    if not any(map(age.of, layers)):
        return None
    layers = [layer for layer in layers if not internals.layers(layer) and layer.weights]
    known = [era for era in (getattr(age.of(layer), "era", None) for layer in layers) if era is not None]
    return known[0] if 2 * len(known) > len(layers) else None


def era_of(call: Call) -> Era:
    """A model keeps the era of the code that compiled or built it, whoever trains it."""
    return remembered(_CompiledByOldCode).eras.get(call.instance) or call.era()


def compiled_by_old_code(model: Any) -> bool:
    return model in remembered(_CompiledByOldCode).eras


def is_standalone(era: Era) -> bool:
    """Whether old code is for `keras` itself. Until 2.4 that was another code base than tf.keras."""
    return era.may_be_old() and dialect.is_standalone(era.traits)


def end_of_old_fit(era: Era) -> str:
    """TensorFlow 2.2 rewrote `compile` and `fit`. Its Keras is 2.3, and standalone Keras followed with 2.4."""
    return "2.4" if is_standalone(era) else "2.3"


def predates(era: Era, changed: str, subject: str) -> bool:
    """Whether the old meaning applies. Ask only where the numbers would differ, since doubt is a warning."""
    if era.is_unsure_of(changed):
        doubt(era, subject, changed)
    return era.precedes(changed)


def predates_standalone(era: Era, changed: str, subject: str) -> bool:
    return is_standalone(era) and predates(era, changed, subject)
