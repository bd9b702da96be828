"""Moving a program to tf-keras, or saying why it stays on Keras 3."""

import os
import sys
from functools import partial
from typing import Any, List, Optional

from compat_shims import toolkit
from compat_shims._libraries.keras.dialect import runs_on_tf_keras
from compat_shims._libraries.keras.real_keras_2 import newer_usage, obstacles, tensorflow_links
from compat_shims.toolkit import Change, Era, Rank

_FORCING = "COMPAT_SHIMS_ENGINE=tf-keras"


def choose(change: Change, saw_keras_load: bool) -> None:
    is_untouched = saw_keras_load and "tf_keras" not in sys.modules and not tensorflow_links.have_been_followed()
    if toolkit.chosen_engine():
        _force(change, is_untouched)
    elif _is_ours_to_choose():
        obstacle = obstacles.find() if is_untouched else "Keras 3 was in use before the program's age was known"
        if obstacle:
            _stay(obstacle)
        elif has_matching_release():
            _move_if_fit(change)
        else:
            toolkit.advise(
                f"This program would run on the real Keras 2, with its exact numbers, after: {install_command()}"
            )


def explain_mismatch(era: Era) -> None:
    if runs_on_tf_keras():
        toolkit.warn(
            "keras.real_keras_2",
            f"{era.because(newer=True)} But older code came first, so `keras` is tf-keras in this process, and the "
            "newer code may fail or compute other numbers. Set COMPAT_SHIMS_ENGINE=keras to run it all on Keras 3.",
        )
    elif _is_ours_to_choose():
        _stay(obstacles.mixed(era) if era.conflict else obstacles.FIRST_USER_IS_UNDATED)


def _is_ours_to_choose() -> bool:
    """Whoever sets TensorFlow's own switch, or picks another backend, has chosen already."""
    backend = getattr(sys.modules.get("keras.src.backend.config"), "backend", str)()
    return "TF_USE_LEGACY_KERAS" not in os.environ and backend == "tensorflow"


def _force(change: Change, is_untouched: bool) -> None:
    if toolkit.published("tf-keras")[1] is None:
        raise toolkit.deliberate(
            ImportError(f"compat_shims: the engine tf-keras is not installed: {install_command()}")
        )
    if not is_untouched:
        message = "the engine cannot be tf-keras, as Keras 3 is in use already. Choose it before importing TensorFlow."
        raise toolkit.deliberate(RuntimeError("compat_shims: " + message))
    toolkit.substitute("keras", lambda _: True, _rerouting(change, "The engine setting asks for it."))


def _move_if_fit(change: Change) -> None:
    codes = obstacles.deciding_files()
    era = next(each for each in (toolkit.era_of(code, "keras") for code in codes) if each.precedes("3.0"))
    is_only_pinned = not Era(era.library, (each for each in era.accepted if each.rank >= Rank.PROOF)).precedes("3.0")
    found: List[str] = []

    def is_fit(tf_keras: Any) -> bool:
        found.extend(newer_usage.in_files(codes, tf_keras) if is_only_pinned else ())
        return not found

    if not toolkit.substitute("keras", is_fit, _rerouting(change, era.because())):
        _stay(f"only its requirements are old, and {found[0]}, which tf-keras lacks")


def _rerouting(change: Change, because: str) -> "partial[None]":
    return partial(_reroute, change, os.path.dirname(str(sys.modules["keras"].__file__)), because)


def _reroute(change: Change, keras_3_folder: str, because: str) -> None:
    tensorflow_links.redirect(keras_3_folder, os.path.dirname(str(sys.modules["keras"].__file__)))
    change.irreversible("`keras` and `tf.keras` stay tf-keras.")
    change.note(
        "`keras` and `tf.keras` are tf-keras in this process; COMPAT_SHIMS_ENGINE=keras keeps Keras 3.", because=because
    )


def _stay(obstacle: str) -> None:
    if has_matching_release():
        toolkit.advise(f"The program stays on Keras 3 and not tf-keras, because {obstacle}. {_FORCING} overrules that.")


def has_matching_release() -> bool:
    version = toolkit.published("tf-keras")[1]
    return version is not None and _series(version) == _tensorflow_series()


def install_command() -> str:
    """tf-keras requires the distribution `tensorflow`, which pip would lay over tensorflow-cpu."""
    return toolkit.pip("install", "--no-deps", f"tf-keras=={_tensorflow_series()}.*")


def _tensorflow_series() -> Optional[str]:
    return _series(toolkit.require("tensorflow").__version__)


def _series(version: str) -> str:
    return "{}.{}".format(*toolkit.release(version).release)
