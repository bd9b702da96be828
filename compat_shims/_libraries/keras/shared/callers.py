"""The programs on the stack, and which of them dates what is being done."""

import sys
import traceback
from types import FrameType
from typing import Iterator

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect
from compat_shims.toolkit import Code, Era

OURS = ("keras", "tf_keras", "compat_shims")


def nearest_first() -> Iterator[Code]:
    for frame, _ in traceback.walk_stack(sys._getframe()):
        if frame.f_globals.get("__name__", "").partition(".")[0] not in OURS:
            yield toolkit.frame_code(frame)


def is_in_a_library(frame: FrameType) -> bool:
    """Whether it is in Keras, in TensorFlow or in us, all of which count on today's ways."""
    return frame.f_globals.get("__name__", "").partition(".")[0] in (*OURS, "tensorflow", "tensorboard")


def dating(code: Code) -> Code:
    """A package ran on the same Keras as the old program that calls it, whose era holds where it says more."""
    if not code.is_installed or not toolkit.program_era("keras").is_old():
        return code
    user = next((each for each in nearest_first() if not each.is_installed), code)
    return user if _says_more(toolkit.era_of(user, "keras"), toolkit.era_of(code, "keras")) else code


def _says_more(user: Era, package: Era) -> bool:
    (since, before), (least, most) = user.interval(), package.interval()
    if before is None or not user.is_old() or package.is_modern():
        return False
    is_ruled_out = package.follows(before) or (since is not None and package.precedes(since))
    is_narrower = most is None or (user.precedes(most) and (most != before or (since is not None and not least)))
    parts = {dialect.STANDALONE_PARTS, dialect.TF_KERAS_PARTS}.intersection(package.traits)
    own = dialect.STANDALONE_PARTS if dialect.is_standalone(user.traits) else dialect.TF_KERAS_PARTS
    return is_narrower and not is_ruled_out and (not parts or own in parts)
