"""Whose age a new layer gets, where several programs have a hand in making it."""

import sys
import traceback
from typing import Any, Iterator

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.shared import age

_OURS = ("keras", "compat_shims")


def age_for(layer: Any) -> age.CodeAge:
    nearest, package = age.current(), type(layer).__module__.partition(".")[0]
    if not nearest.is_old and package not in _OURS and _is_a_go_between(nearest.code, package):
        maker = next((code for code in _callers() if not _is_a_go_between(code, package)), None)
        nearest = age.CodeAge(maker) if maker else nearest
    return nearest if age.is_loading() else on_behalf_of_user(nearest)


def on_behalf_of_user(made: age.CodeAge) -> age.CodeAge:
    """A package ran on the same Keras as the old program that calls it, whose age holds where it says more."""
    if not made.code.is_installed or made.era.is_modern() or not toolkit.program_era("keras").is_old():
        return made
    code = next((code for code in _callers() if not code.is_installed), None)
    user = age.CodeAge(code) if code else made
    return user if user.is_old and _says_more(user, made) else made


def _says_more(user: age.CodeAge, package: age.CodeAge) -> bool:
    (since, before), (least, most) = user.era.interval(), package.era.interval()
    assert before is not None
    is_ruled_out = package.era.follows(before) or (since is not None and package.era.precedes(since))
    is_narrower = most is None or (user.era.precedes(most) and (most != before or (since is not None and not least)))
    parts = {dialect.STANDALONE_PARTS, dialect.TF_KERAS_PARTS}.intersection(package.era.traits)
    is_same_keras = not parts or (dialect.TF_KERAS_PARTS if user.is_tf_keras else dialect.STANDALONE_PARTS) in parts
    return is_narrower and is_same_keras and not is_ruled_out


def _callers() -> Iterator[toolkit.Code]:
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in (*_OURS, "tf_keras"):
            yield toolkit.frame_code(frame)


def _is_a_go_between(code: toolkit.Code, package: str) -> bool:
    """A package that decorates or instantiates a subclass, and knows nothing of Keras, does not decide its age."""
    if not code.is_installed or code.module.partition(".")[0] == package:
        return False
    imported = {name.partition(".")[0] for name, _ in code.facts.imports} if code.facts else set()
    return imported.isdisjoint(("keras", "tensorflow", package))
