"""Which Keras a layer was written for: that of the file being loaded, or else that of the calling code."""

import threading
from contextlib import contextmanager
from typing import Any, Iterator, Optional

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect

_loading = threading.local()


class CodeAge:
    """The one answer that layers, `compile`, `fit`, `check` and `fix` act on.

    Each question that takes a `doubt` warns about it, if the code could be from either side of the change.
    """

    def __init__(self, code: toolkit.Code, program: Optional[toolkit.Program] = None) -> None:
        self.code = code
        self.era = toolkit.era_of(code, "keras", program)
        self._program = program
        self.is_tf_keras = not dialect.is_standalone(self.era.traits)
        self.is_old = self.era.is_old()

    @property
    def tensorflow(self) -> toolkit.Era:
        return toolkit.era_of(self.code, "tensorflow", self._program)

    def may_be_old(self) -> bool:
        return self.era.may_be_old()

    def because(self) -> str:
        return self.era.because()

    def may_precede(self, version: str) -> bool:
        return self.is_old and not self.era.follows(version)

    def precedes(self, version: str, doubt: str) -> bool:
        """For what every Keras changed in `version`."""
        if doubt and self.era.is_unsure_of(version):
            toolkit.doubt(self.era, doubt, version)
        return self.era.precedes(version)

    def is_standalone_before(self, version: str, doubt: str = "") -> bool:
        """For what only standalone Keras did."""
        return not self.is_tf_keras and self.precedes(version, doubt)

    def is_before(self, version: str, doubt: str) -> bool:
        """For what standalone Keras changed in `version`, and tf.keras with TensorFlow 2."""
        if self.is_tf_keras and self.tensorflow.follows("2.0"):
            return False
        return self.precedes("2.3" if self.is_tf_keras else version, doubt)

    def precedes_tensorflow_2_4(self, doubt: str) -> bool:
        """Keras's own number cannot tell, since it was 2.4 in TensorFlow 2.3 as well."""
        tensorflow = self.tensorflow
        if self.era.precedes("2.4") or tensorflow.precedes("2.4"):
            return not self.era.follows("2.5")
        if not tensorflow.follows("2.4") and not self.era.follows("2.5") and self.is_old:
            toolkit.warn(
                doubt,
                f"{doubt} changed in TensorFlow 2.4, and this code may be from either side of that. "
                f"{self.era.misgiving()} Using the newer meaning, so the numbers may differ. To settle it, add the "
                "comment `# compat-shims: tensorflow<2.4` or `# compat-shims: tensorflow>=2.4,<2.16`.",
            )
        return False


class FileAge(CodeAge):
    def __init__(self, version: str) -> None:
        self.version = version
        self.is_tf_keras = version.endswith("tf") or toolkit.satisfies(version, ">=2.4")
        self.is_old = True

    def may_be_old(self) -> bool:
        return True

    def because(self) -> str:
        return f"The file was written by Keras {self.version}."

    def may_precede(self, version: str) -> bool:
        return toolkit.release(self.version) < toolkit.release(version)

    def precedes(self, version: str, doubt: str) -> bool:
        return self.may_precede(version)

    def is_standalone_before(self, version: str, doubt: str = "") -> bool:
        return not self.is_tf_keras and self.may_precede(version)

    def precedes_tensorflow_2_4(self, doubt: str) -> bool:
        return self.may_precede("2.4")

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
