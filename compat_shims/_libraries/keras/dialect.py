"""Which Keras a program was written for, and how its releases go with TensorFlow's.

Until 2.4, `keras` and `tf.keras` were two libraries that differed under one version number. tf.keras called itself
2.2.4 from TensorFlow 1.13 to 2.1, 2.3 in TensorFlow 2.2, and 2.4 in both TensorFlow 2.3 and 2.4. From 2.5 to 2.15 the
numbers are the same.
"""

import ast
import os
import re
import sys
from functools import partial
from typing import TYPE_CHECKING, Container, Iterator, List, Optional, Tuple

from compat_shims.shim import Clue, Fit, Implication, Verdict
from compat_shims.toolkit import Source, is_running, release

if TYPE_CHECKING:
    from compat_shims.checking import Subject

STANDALONE_PARTS = "takes its layers or optimizers from keras"
TF_KERAS_PARTS = "takes layers or optimizers from tf.keras"
IMPORTS_KERAS = "imports keras"

_PART = r"keras\.((layers|optimizers|models|engine)\.|applications\..*\b[A-Z]|(Model|Sequential|Input)$)"
# Today these have no other name, so `fix` writes them this way in standalone code too.
_LEFT_IN_TF_KERAS = (".AlphaDropout", ".ThresholdedReLU")
_FILES_OF_KERAS_3 = (".keras", ".weights.h5")
# tf.keras had these while standalone Keras did not, so under the name `keras` they show that the two had merged.
_MERGED_IN = """layers.AdditiveAttention layers.Attention layers.Conv1DTranspose layers.LayerNormalization
    activations.swish optimizers.Ftrl optimizers.schedules losses.CosineSimilarity initializers.GlorotNormal
    initializers.GlorotUniform initializers.HeNormal initializers.HeUniform regularizers.L1 regularizers.L2
    utils.register_keras_serializable""".split()
_NEW_ACTIVATIONS = ("gelu", "silu", "mish")

Sightings = Iterator[Tuple[int, str]]


def is_standalone(traits: Container[str]) -> bool:
    """Parts of the two could not be mixed, so one part from tf.keras decides it. A borrowed helper says nothing."""
    return TF_KERAS_PARTS not in traits and (STANDALONE_PARTS in traits or IMPORTS_KERAS in traits)


def runs_on_tf_keras() -> bool:
    """Whether tf-keras has taken the name `keras`."""
    return getattr(sys.modules.get("keras"), "__name__", "") == "tf_keras"


def same_keras(target: str) -> List[str]:
    """The ways to a target that stay in the `keras` package, which tf.keras does not once tf-keras is chosen."""
    if not target.startswith("tensorflow.keras."):
        return [target]
    own = target.replace("tensorflow.keras.", "keras._tf_keras.keras.")
    return [own] if os.environ.get("TF_USE_LEGACY_KERAS") in ("true", "True", "1") else [target, own]


def _parts(root: str, source: Source) -> Sightings:
    for use in source.uses:
        if use.name.startswith(root) and not isinstance(use.node, (ast.Import, ast.ImportFrom)):
            if re.search(_PART, use.name) and not use.name.endswith(_LEFT_IN_TF_KERAS):
                yield use.node.lineno, "uses " + use.name


def _imports_keras(source: Source) -> Sightings:
    return ((line, "imports " + name) for name, line in source.facts.imports if name.partition(".")[0] == "keras")


def _merged_names(source: Source) -> Sightings:
    names = tuple(f"keras.{name}." for name in _MERGED_IN)
    return ((use.node.lineno, "uses " + use.name) for use in source.uses if (use.name + ".").startswith(names))


def _new_activations(source: Source) -> Sightings:
    """Only a hint, since a program can register a function under any name."""
    for use in source.uses:
        for each in use.call.keywords if use.call else ():
            if each.arg == "activation" and source.text_in(each.value) in _NEW_ACTIVATIONS:
                yield each.value.lineno, f"passes activation={source.text_in(each.value)!r}"


def _input_as_first_layer(source: Source) -> Sightings:
    inputs = {use.call for use in source.uses if use.call and use.name in ("keras.Input", "keras.layers.Input")}
    for use in source.uses if inputs else ():
        if use.call and use.name.endswith(".Sequential") and use.call.args:
            if inputs.intersection(getattr(use.call.args[0], "elts", ())):
                yield use.call.lineno, "starts a Sequential model with keras.Input"


def _new_file_names(source: Source) -> Sightings:
    for line, text in source.texts():
        if text.endswith(_FILES_OF_KERAS_3) and not text.endswith(("tensorflow.keras", "tf.keras", "python.keras")):
            yield line, "names a file as Keras 3 does"


def _keras_of_tensorflow(version: str, is_upper: bool, traits: Container[str]) -> Optional[str]:
    major, minor, micro = (*release(version).release, 0, 0)[:3]
    # The first release that the code is not for, or the first that it is for.
    first = (major, minor + 1 if is_upper and micro else minor)
    if first >= (2, 16):
        return None if is_upper and first > (2, 16) else "3.0"
    if first >= (2, 6):
        return f"2.{first[1]}"
    if is_standalone(traits):
        # Keras 2.3 and 2.4 each ran on several of TensorFlow's releases.
        return ("2.4" if first <= (2, 2) else "2.6") if is_upper else "2.3" if first >= (2, 2) else None
    if is_upper:
        return "2.3" if first <= (2, 2) else "2.4" if first == (2, 3) else "2.5"
    return {(2, 2): "2.3", (2, 3): "2.4", (2, 4): "2.4", (2, 5): "2.5"}.get(first)


def _tensorflow_of_keras_3(version: str, is_upper: bool, traits: Container[str]) -> Optional[str]:
    return "2.0" if not is_upper and release(version) >= release("3") else None


def _tensorflow_of_early_keras(version: str, is_upper: bool, traits: Container[str]) -> Optional[str]:
    return "2.0" if is_upper and release(version) <= release("2.3") else None


def _keras_of_python(version: str, is_upper: bool, traits: Container[str]) -> Optional[str]:
    return "3.0" if is_upper and release(version) <= release("3.9") else None


def _which_keras(subject: "Subject") -> Tuple[str, Optional[str]]:
    era = subject.era("keras")
    source = era.traits.get(TF_KERAS_PARTS) or era.traits.get(STANDALONE_PARTS)
    tensorflow = subject.era("tensorflow")
    if not era.precedes("3.0") and (era.follows("3.0") or is_running("keras", ">=3")):
        name = "Keras 3"
    elif is_standalone(era.traits):
        name = "standalone Keras" if era.precedes("2.4") else "tf.keras 2.x" if era.follows("2.4") else "Keras 2"
    elif era.follows("2.3") or tensorflow.follows("2.0"):
        name = "tf.keras 2.x"
    else:
        name = "tf.keras 1.x" if era.precedes("2.3") else "tf.keras"
    return name, source


SHIMS = [
    Clue("keras", trait=STANDALONE_PARTS, find=partial(_parts, "keras.")),
    Clue("keras", trait=TF_KERAS_PARTS, find=partial(_parts, "tensorflow.")),
    Clue("keras", trait=IMPORTS_KERAS, find=_imports_keras, mentioning=("keras",)),
    Clue("keras", since="2.4", find=_merged_names),
    # From then on they were only in keras.backend.common.
    *(Clue("keras", before="2.2.5", name=f"keras.backend.{verb}image_dim_ordering") for verb in ("", "set_")),
    Clue("keras", since="2.4", find=_new_activations, is_hint=True),
    Clue("keras", since="2.4", find=_input_as_first_layer, is_hint=True),
    Clue("keras", since="3.0", find=_new_file_names, mentioning=('.keras"', ".keras'", ".weights.h5"), is_hint=True),
    Implication("tensorflow", "keras", _keras_of_tensorflow, bundled_if=TF_KERAS_PARTS),
    Implication("keras", "tensorflow", _tensorflow_of_keras_3),
    Implication("keras", "tensorflow", _tensorflow_of_early_keras, is_hint=True),
    # A notebook's record of its Python is often left over from a template.
    Implication("python", "keras", _keras_of_python, is_weak=True),
    Verdict("keras", "keras", "Which Keras", _which_keras),
    Fit("keras", "<2.3", "tensorflow", "<2", "module 'tensorflow' has no attribute 'get_default_graph'"),
    Fit("keras", ">=3", "tensorflow", ">=2.16", "Keras 3's TensorFlow backend fails to import"),
]
