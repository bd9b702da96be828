"""Which Keras a layer was written for: that of the file being loaded, or else that of the calling code."""

import re
import threading
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, Iterator, Optional, Tuple

from compat_shims._runtime import toolkit

_TF_KERAS = re.compile(r"tensorflow(\.python|\.contrib|\.compat\.v\d)?\.keras\b")
_loading = threading.local()


def release(version: str) -> Tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)[:2]))


class CodeAge:
    """Until 2.4 `keras` and `tf.keras` were two libraries, which differed under one version number."""

    def __init__(self, code: toolkit.Code) -> None:
        self.code = code
        self.era = toolkit.era_of(code, "keras")
        self.is_tf_keras = _uses_only_tf_keras(code)
        self.is_tensorflow_1 = self.is_tf_keras and toolkit.era_of(code, "tensorflow").precedes("2.0")
        self.is_old = self.era.is_old() or self.is_tensorflow_1

    def because(self) -> str:
        return self.era.because() or toolkit.era_of(self.code, "tensorflow").because()

    def may_precede(self, version: str) -> bool:
        return self.is_old and not self.era.follows(version)

    def precedes(self, version: str, doubt: str) -> bool:
        """For what every Keras changed in `version`. If the code could be from either side, warn about `doubt`."""
        if self.era.straddles(version) and not self.is_tensorflow_1:
            toolkit.warn(doubt, self.era.doubt(doubt, version))
        return self.is_tensorflow_1 or self.era.precedes(version)

    def is_standalone_before(self, version: str, doubt: str = "") -> bool:
        """For what only standalone Keras did. If the code could be from either side, warn about `doubt`."""
        if self.is_tf_keras:
            return False
        if doubt and self.era.straddles(version):
            toolkit.warn(doubt, self.era.doubt(doubt, version))
        return self.era.precedes(version)

    def is_before(self, version: str, doubt: str) -> bool:
        """For what standalone Keras changed in `version`, and tf.keras with TensorFlow 2."""
        if not self.is_tf_keras:
            return self.is_standalone_before(version, doubt)
        if self.is_tensorflow_1 or self.era.precedes("2.3"):
            return True
        if self.era.straddles("2.3") and not toolkit.era_of(self.code, "tensorflow").follows("2.0"):
            toolkit.warn(doubt, self.era.doubt(doubt, "2.3"))
        return False


class FileAge(CodeAge):
    def __init__(self, version: str) -> None:
        self.version = version
        self.is_tf_keras = version.endswith("tf") or release(version) >= (2, 4)
        self.is_old = True

    def because(self) -> str:
        return f"The file was written by Keras {self.version}."

    def may_precede(self, version: str) -> bool:
        return release(self.version) < release(version)

    def precedes(self, version: str, doubt: str) -> bool:
        return self.may_precede(version)

    def is_standalone_before(self, version: str, doubt: str = "") -> bool:
        return not self.is_tf_keras and self.may_precede(version)

    def is_before(self, version: str, doubt: str) -> bool:
        if self.version == "2.2.4-tf":
            toolkit.warn(
                doubt,
                f"{doubt} changed with TensorFlow 2, and the file says only Keras 2.2.4-tf, which is TensorFlow 1.13 "
                "to 2.1. Using the newer meaning, so the numbers may differ.",
            )
            return False
        return self.may_precede("2.3" if self.is_tf_keras else version)


def current() -> CodeAge:
    return getattr(_loading, "age", None) or CodeAge(toolkit.caller_code("keras"))


@contextmanager
def written_by(version: str) -> Iterator[None]:
    before = getattr(_loading, "age", None)
    _loading.age = FileAge(version)
    try:
        yield
    finally:
        _loading.age = before


def of(layer: Any) -> Optional[CodeAge]:
    """The age of a layer that old code or an old file made."""
    return vars(layer).get("_old_age")


@lru_cache(maxsize=None)
def _uses_only_tf_keras(code: toolkit.Code) -> bool:
    names = [use.name for use in code.facts.uses] if code.facts else []
    return any(map(_TF_KERAS.match, names)) and not any(name.partition(".")[0] == "keras" for name in names)
