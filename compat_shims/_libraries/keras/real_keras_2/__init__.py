"""Keras 2 lives on as the package tf-keras. Where that is installed, an old program runs on it, and not on Keras 3."""

from typing import Any, Dict, Iterator, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras.dialect import runs_on_tf_keras
from compat_shims.shim import Clue, Destination, Patch
from compat_shims.toolkit import Change, Source

_ID = "keras.real_keras_2"
_ENTRY: Dict[str, Any] = {
    "reason": "Keras 3 computes many things otherwise, and Keras 2 lives on as the package tf-keras.",
    "fix": "port to Keras 3; or import tf_keras, as `compat-shims fix --to tf-keras` writes it",
}


class _Choice:
    """The engine is chosen once, since the program holds its objects from then on."""

    def __init__(self) -> None:
        self.saw_keras_load = False
        self.is_made = False
        self.is_explained = False


def _keras_is_loading(change: Change) -> None:
    toolkit.remembered(_Choice).saw_keras_load = True


def _choose(change: Change) -> None:
    choice, engine = toolkit.remembered(_Choice), toolkit.chosen_engine()
    was_made, choice.is_made = choice.is_made, True
    if was_made or engine == "keras":
        choice.is_explained = True
    elif engine or any(toolkit.era_of(code, "keras").precedes("3.0") for code in toolkit.files_naming("keras")):
        from compat_shims._libraries.keras.real_keras_2 import choosing

        choice.is_explained = True
        choosing.choose(change, choice.saw_keras_load)


def _check_arrival(change: Change) -> None:
    """Code that comes after the choice may be of the other age."""
    code, choice = change.code, toolkit.remembered(_Choice)
    if code is None or toolkit.chosen_engine():
        return
    era = toolkit.era_of(code, "keras")
    is_too_new = era.follows("3.0") and runs_on_tf_keras()
    is_too_old = (era.precedes("3.0") or era.conflict) and choice.is_made and not choice.is_explained
    if is_too_new or is_too_old:
        from compat_shims._libraries.keras.real_keras_2 import choosing

        choice.is_explained = True
        choosing.explain_mismatch(era)


def _hub_layers_in_sequences(source: Source) -> Iterator[Tuple[int, str]]:
    """tensorflow-hub's layer is always one of Keras 2, which a model of Keras 3 refuses."""
    calls = {use.call for use in source.facts.uses if use.name == "tensorflow_hub.KerasLayer" and use.call}
    for call in source.facts.calls if calls else ():
        is_sequence = any(path.endswith((".Sequential", ".Sequential().add")) for path in source.own_paths(call.func))
        for layer in getattr(call.args[0], "elts", call.args[:1]) if is_sequence and call.args else ():
            if layer in calls or "tensorflow_hub.KerasLayer()" in source.paths(layer):
                yield layer.lineno, "puts a hub.KerasLayer in a Sequential model"


SHIMS = [
    Clue("keras", before="3.0", find=_hub_layers_in_sequences, mentioning=("KerasLayer",)),
    Patch(_ID, _choose, before_first_use=True, versions=">=3", **_ENTRY),
    Patch(_ID + ".loading", _keras_is_loading, before="keras", **_ENTRY),
    Patch(_ID + ".later_code", _check_arrival, per_file=True, mentioning="keras", versions=">=2.16", **_ENTRY),
    Destination("keras", "tf-keras", "2.15", ">=3", f"{__name__}.moving:obstacle", f"{__name__}.moving:move"),
]
