"""A layer's name could hold a slash, and programs take such names apart to share, freeze or find layers."""

import sys
from typing import Any, Callable

from compat_shims._libraries.keras.shared.one_layer import plain_name
from compat_shims.shim import Step
from compat_shims.toolkit import Change, kept

# A job whose Steps get a new layer and the name that it was given.
SLASHED_NAME = "a layer is given a name with a slash"

_GIVEN = "_given_name"
_QUESTIONS = (
    "__contains__ __eq__ __ne__ count endswith find index partition replace rfind rindex rpartition rsplit split "
    "startswith"
)


class _Hook:
    is_set = False


class _Name(str):
    """Today's name, which Keras takes back anywhere. A question with a slash in it is put to the given name."""

    given: str

    def __reduce__(self) -> Any:
        return str, (str(self),)


def _is_for_the_program() -> bool:
    """Whether the caller's caller is other code than Keras's and ours, which must never see a slash."""
    return not sys._getframe(2).f_globals.get("__name__", "").startswith(("keras.", "compat_shims."))


def _has_slash(value: Any) -> bool:
    if isinstance(value, tuple):
        return any(map(_has_slash, value))
    return isinstance(value, str) and "/" in value


def _answering(method: Callable[..., Any]) -> Callable[..., Any]:
    def answer(name: _Name, *args: Any, **kwargs: Any) -> Any:
        is_about_slashes = _has_slash((*args, *kwargs.values())) and _is_for_the_program()
        return method(name.given if is_about_slashes else name, *args, **kwargs)

    return answer


for _question in _QUESTIONS.split():
    setattr(_Name, _question, _answering(getattr(str, _question)))


def _get_name(layer: Any) -> Any:
    state = vars(layer)
    if "name" not in state:
        raise AttributeError("name")
    # The layer may have been renamed since.
    if _GIVEN not in state or state["name"] != plain_name(state[_GIVEN]) or not _is_for_the_program():
        return state["name"]
    name = _Name(state["name"])
    name.given = state[_GIVEN]
    return name


def _set_name(layer: Any, name: Any) -> None:
    vars(layer)["name"] = name


def remember(change: Change, layer: Any, given: str) -> None:
    import keras

    change.note()
    vars(layer)[_GIVEN] = given
    hook = kept(_Hook)
    if not hook.is_set:
        hook.is_set = True
        change.set(keras.Layer, "name", property(_get_name, _set_name))


SHIMS = [
    Step(
        "keras.layers.Layer.name.slashes",
        remember,
        of=SLASHED_NAME,
        reason='A layer\'s name could be split at a "/", or compared with text that has one.',
        fix="name layers without a slash, and search their names for the new separator",
        fidelity="approximate",
        versions=">=3",
    )
]
