"""What Keras 3 added to its top level and what it dropped, as signs of a file's age."""

from typing import Iterator, Tuple

from compat_shims.shim import Clue
from compat_shims.toolkit import Source


def removed_packages(source: Source) -> Iterator[Tuple[object, ...]]:
    """For code that binds `keras` to either Keras: neither has these any more."""
    for package in ("engine", "wrappers"):
        for node in source.facts.attributes.get(package, ()):
            if source.paths(node.value) & {"keras", "tensorflow.keras"}:
                yield node.lineno, "uses keras." + package


def old_weight_file(source: Source) -> Iterator[Tuple[object, ...]]:
    for call, is_hint in source.method_calls("save_weights"):
        path = source.text_in(call.args[0]) if call.args and not call.keywords else ""
        if path.endswith((".h5", ".hdf5", ".ckpt")) and not path.endswith(".weights.h5"):
            yield call.lineno, f"saves weights as {path!r}", is_hint


SHIMS = [
    *(Clue("keras", since="3.0", name="keras." + name) for name in ("ops", "random", "tree", "Variable", "Layer")),
    Clue("keras", before="3.0", find=removed_packages, mentioning=("keras.engine", "keras.wrappers")),
    Clue("keras", before="3.0", find=old_weight_file, mentioning=("save_weights",)),
]
