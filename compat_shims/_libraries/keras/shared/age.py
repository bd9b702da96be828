"""Which Keras a layer was written for: that of the file being loaded, or else that of the calling code."""

import threading
from contextlib import contextmanager
from typing import Any, Callable, Dict, Iterator, Optional

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect
from compat_shims._libraries.keras.shared import callers

# Under this key, a saved file holds an age.
KEY = "compat_shims"
_loading = threading.local()


class CodeAge:
    """The one answer that layers, `compile`, `fit`, `check` and `fix` act on.

    Each question that takes a `doubt` warns about it, if the code could be from either side of the change.
    """

    def __init__(
        self, code: toolkit.Code, program: Optional[toolkit.Program] = None, dated_by: Optional[toolkit.Code] = None
    ) -> None:
        self.code = code
        self._dated_by = dated_by or code
        self.era = toolkit.era_of(self._dated_by, "keras", program)
        self._program = program
        self.is_tf_keras = not dialect.is_standalone(self.era.traits)
        self.is_old = self.era.is_old()

    def __deepcopy__(self, memo: Any) -> "CodeAge":
        """A layer's copy shares its age, which holds all that is known of the program."""
        return self

    @property
    def tensorflow(self) -> toolkit.Era:
        return toolkit.era_of(self._dated_by, "tensorflow", self._program)

    def __reduce__(self) -> Any:
        """A pickled layer holds plain data, which opens without us too."""
        return dict, (self.as_data(),)

    def may_be_old(self) -> bool:
        return self.era.may_be_old()

    def because(self) -> str:
        return self.era.because()

    def as_era(self) -> toolkit.Era:
        return self.era

    def as_data(self) -> Dict[str, Any]:
        """As a saved model stores it."""
        return {
            "era": f"{self.era.requirement()} {self.tensorflow.requirement()}".strip(),
            "tf_keras": self.is_tf_keras,
        }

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

    def is_tf_keras_before(self, version: str, doubt: str = "") -> bool:
        """For what only tf.keras did."""
        return self.is_tf_keras and self.precedes(version, doubt)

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
        if not tensorflow.follows("2.4") and not self.era.follows("2.5") and self.is_old and doubt:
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

    @property
    def tensorflow(self) -> toolkit.Era:
        versions = "<2.2" if self.version == "2.2.4-tf" else "<2" if self.may_precede("2.3") else ">=2,<2.16"
        return toolkit.stated_era("tensorflow", "tensorflow" + versions)

    def may_be_old(self) -> bool:
        return True

    def because(self) -> str:
        return f"The file was written by Keras {self.version}."

    def as_era(self) -> toolkit.Era:
        return _stated(f"keras=={toolkit.release(self.version)}", self.is_tf_keras)

    def as_data(self) -> Dict[str, Any]:
        return {"file": self.version}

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


class SavedAge(CodeAge):
    """That of the code which built a saved model. Its doubts were settled then, for the newer meaning."""

    def __init__(self, stated: str, is_tf_keras: bool) -> None:
        self.stated = stated
        self.era = _stated(stated, is_tf_keras)
        self.is_tf_keras = is_tf_keras
        self.is_old = True

    @property
    def tensorflow(self) -> toolkit.Era:
        return toolkit.stated_era("tensorflow", self.stated)

    def because(self) -> str:
        return f"The model was built by code for {self.stated}."

    def precedes(self, version: str, doubt: str) -> bool:
        return super().precedes(version, "")

    def precedes_tensorflow_2_4(self, doubt: str) -> bool:
        return super().precedes_tensorflow_2_4("")


def _stated(text: str, is_tf_keras: bool) -> toolkit.Era:
    era = toolkit.stated_era("keras", text)
    trait = dialect.TF_KERAS_PARTS if is_tf_keras else dialect.STANDALONE_PARTS
    return toolkit.Era(era.library, era.bounds, {trait: "a saved model"})


def from_data(data: Dict[str, Any]) -> CodeAge:
    return FileAge(data["file"]) if "file" in data else SavedAge(data["era"], data["tf_keras"])


def current() -> CodeAge:
    return getattr(_loading, "age", None) or of_caller(toolkit.caller_code("keras"))


def era_of(call: toolkit.Call) -> toolkit.Era:
    return current().as_era() if is_loading() else call.era()


def of_caller(code: toolkit.Code) -> CodeAge:
    """For code that is on the stack."""
    return CodeAge(code, dated_by=callers.dating(code))


def is_loading() -> bool:
    return getattr(_loading, "age", None) is not None


@contextmanager
def assumed(age: CodeAge) -> Iterator[None]:
    before = getattr(_loading, "age", None)
    _loading.age = age
    try:
        yield
    finally:
        _loading.age = before


def of(layer: Any) -> Optional[CodeAge]:
    """The age of a layer that old code or an old file made."""
    made = vars(layer).get("_old_age")
    if isinstance(made, dict):
        made = vars(layer)["_old_age"] = from_data(made)
    return made


def may_predict_otherwise(layer: Any, if_so: Callable[[], bool]) -> None:
    """For a Step whose change plain Keras would leave out, if it loaded the layer."""
    vars(layer).setdefault("_old_predictions", []).append(if_so)


def predicts_otherwise(layer: Any) -> bool:
    return any(if_so() for if_so in vars(layer).get("_old_predictions", ()))
