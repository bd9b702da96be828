"""Modules, names and classes that Keras moved or renamed, and what using them says about a file's age."""

import ast
import os
from functools import lru_cache, partial
from typing import Dict, Iterator, List, Optional, Tuple

from compat_shims._libraries.keras.backend import KEPT_IN_TF_KERAS
from compat_shims._libraries.keras.dialect import same_keras
from compat_shims.shim import Alias, Clue, Fallback, Namespace, Rule, Spelling
from compat_shims.toolkit import Source

_REMOVALS = "2.0 2.0.9 2.1 2.1.6 2.2 2.2.4 2.2.5 2.3 2.3.1 2.4 2.6 2.7 2.8 2.9 2.10 2.11 2.12 2.13 2.14 2.15 3.0"
_MODEL = "keras.models.Model"
_LAYERS = "keras.src.layers."

# The new names to try, the release that dropped the old ones unless their module dates them, and the old names.
_RENAMED = [
    (_MODEL, None, "engine.Network engine.network.Network engine.topology.Network engine.topology.Container"),
    ("keras.src.models.functional.Functional", None, "engine.functional.Functional models.Functional"),
    ("keras.src.ops.node.Node", None, "engine.base_layer.Node engine.topology.Node engine.node.Node"),
    ("keras.src.losses.losses.LossFunctionWrapper", None, "losses.LossFunctionWrapper"),
    ("keras.layers.Layer", None, "layers.experimental.preprocessing.PreprocessingLayer"),
    (
        f"{_LAYERS}merging.base_merge.Merge {_LAYERS}merging.base_merge._Merge",
        None,
        "layers.merge._Merge layers.merging.base_merge._Merge",
    ),
    (
        f"{_LAYERS}convolutional.base_conv.BaseConv {_LAYERS}convolutional.base_conv.Conv",
        None,
        "layers.convolutional._Conv layers.convolutional.Conv",
    ),
    ("keras.optimizers.Optimizer", None, "optimizer_v2.optimizer_v2.OptimizerV2"),
    ("keras.optimizers.Optimizer", None, "optimizers.optimizer_v2.optimizer_v2.OptimizerV2"),
    ("keras.mixed_precision.set_global_policy", None, "mixed_precision.experimental.set_policy"),
    ("keras.constraints.MaxNorm", "2.13", "constraints.maxnorm"),
    ("keras.constraints.NonNeg", "2.13", "constraints.nonneg"),
    ("keras.constraints.UnitNorm", "2.13", "constraints.unitnorm"),
    ("keras.initializers.Zeros", "2.13", "initializers.zero"),
    ("keras.initializers.Ones", "2.13", "initializers.one"),
    ("keras.initializers.RandomUniform", "3.0", "initializers.uniform"),
    ("keras.initializers.RandomNormal", "3.0", "initializers.normal"),
]
# Private helpers and base classes that libraries imported all the same.
_PRIVATE = {
    **{
        "backend._preprocess_" + name: "legacy.backend._preprocess_" + name
        for name in ("conv1d_input", "conv2d_input", "conv3d_input", "padding")
    },
    "engine.base_layer._to_snake_case": "utils.naming.to_snake_case",
    "layers.convolutional._SeparableConv": "layers.convolutional.base_separable_conv.BaseSeparableConv",
    "layers.convolutional.SeparableConv": "layers.convolutional.base_separable_conv.BaseSeparableConv",
    "utils.data_utils._extract_archive": "utils.file_utils.extract_archive",
    "utils.data_utils._hash_file": "utils.file_utils.hash_file",
}
_FAMILIES = [
    *(f"pooling.{mark}{kind}Pooling{rank}D" for mark in ("_", "") for kind in ("", "Global") for rank in "123"),
    *("convolutional._" + kind for kind in ("UpSampling", "ZeroPadding", "Cropping")),
]


@lru_cache(maxsize=None)
def _table(name: str) -> Dict[str, List[str]]:
    """A table that scripts/keras_paths.py made: the further columns of each row, by its first."""
    with open(os.path.join(os.path.dirname(__file__), name + ".txt"), encoding="utf-8") as file:
        rows = [line.split() for line in file if not line.startswith("#")]
    return {row[0]: row[1:] for row in rows}


def _version(column: str) -> Optional[str]:
    return None if column == "-" else column


def _moved(name: str) -> Optional[Alias]:
    """Among these are the names that `import *` used to pass on, such as `K` and `np`."""
    if name not in _table("names"):
        return None
    removed, target = _table("names")[name]
    # These date code through clues, which can tell a name that is asked for from one that a star might give.
    return Alias(name, same_keras(target), removed=_version(removed), dates_code=False)


def _removal(name: str, is_tf_keras: bool) -> Optional[str]:
    removed, target = _table("names").get(name, ("-", ""))
    module, _, attribute = name.rpartition(".")
    if name == "keras.preprocessing.text" or (module == "keras.backend" and attribute in KEPT_IN_TF_KERAS):
        removed, target = "3.0", "tensorflow." + name
    return None if is_tf_keras and target == "tensorflow." + name else _version(removed)


@lru_cache(maxsize=1)
def _evidence(source: Source) -> Dict[Tuple[str, Optional[str]], List[Tuple[int, str]]]:
    """The uses for each bound. A name that may come from any of several star imports shows nothing."""
    found: Dict[Tuple[str, Optional[str]], List[Tuple[int, str]]] = {}
    for use in source.uses:
        base = use.node
        while isinstance(base, ast.Attribute):
            base = base.value
        if getattr(base, "id", None) not in source.facts.unbound:
            for bound in _bounds(use.name):
                found.setdefault(bound, []).append((use.node.lineno, "uses " + use.name))
    return found


def _bounds(written: str) -> Iterator[Tuple[str, Optional[str]]]:
    is_tf_keras = written.startswith("tensorflow.keras.")
    name = written.partition(".")[2] if is_tf_keras else written
    if name.startswith("tensorflow.compat.v1.keras.") and name.endswith(("get_session", "set_session")):
        yield "before", "3.0"
    if is_tf_keras and name.startswith("keras.layers.CuDNN"):
        yield "before", "2.3"
    while name.startswith("keras."):
        yield "before", _removal(name, is_tf_keras)
        yield "since", _table("recent").get(name, [None])[0]
        name = name.rpartition(".")[0]


def _find(bound: Tuple[str, str], source: Source) -> List[Tuple[int, str]]:
    return _evidence(source).get(bound, [])


def _removed_packages(source: Source) -> Iterator[Tuple[int, str]]:
    """For code that binds `keras` to either Keras: neither has these any more."""
    for package in ("engine", "wrappers"):
        for node in source.facts.attributes.get(package, ()):
            if source.paths(node.value) & {"keras", "tensorflow.keras"}:
                yield node.lineno, "uses keras." + package


SHIMS = [
    # The other names under which Keras loads its public modules.
    Spelling("keras.api._v1.keras", "tensorflow.compat.v1.keras"),
    Spelling("keras.api._v2.keras", "tensorflow.keras"),
    Spelling("keras._tf_keras.keras", "tensorflow.keras"),
    Spelling("keras.api._tf_keras.keras", "tensorflow.keras"),
    Spelling("keras.api", "keras"),
    # tf.keras takes Keras's shims, unless it is really tf-keras or TensorFlow's own copy.
    Spelling("tensorflow.keras", "keras", also=True),
    # Modules that Keras merged into its public ones, or moved under `keras.src`.
    *(
        Namespace(name, *sources, added=_version(added), removed=removed, fix="import from " + sources[0])
        for name, (added, removed, *sources) in _table("modules").items()
        if name != "keras.preprocessing.text"
    ),
    # tf.keras still has this one, so only a clue can tell which of the two a file means.
    Namespace(
        "keras.preprocessing.text",
        *_table("modules")["keras.preprocessing.text"][2:],
        removed="3.0",
        fix="import from tensorflow.keras.preprocessing.text",
        dates_code=False,
    ),
    Namespace(
        "keras.dtensor.experimental.optimizers", "keras.optimizers", removed="3.0", fix="import from keras.optimizers"
    ),
    # These can be reached as attributes or through `keras`, so code that names them may be of any age.
    Namespace("keras.saving", "keras.saving", fix="write keras.saving", dates_code=False),
    Namespace(
        "tf.compat.v1.keras",
        "tensorflow.keras",
        removed="3.0",
        fix="import from tensorflow.keras",
        library="keras",
        dates_code=False,
    ),
    # Editors offered these paths, since that is where the public modules really were.
    Namespace("keras.api", "keras", fix="import from keras", dates_code=False),
    *(
        Namespace(f"keras.api.{api}.keras", "tensorflow.keras", removed="3.0", fix="import from tensorflow.keras")
        for api in ("_v1", "_v2")
    ),
    Rule("keras.moved_names", _moved, names=lambda: _table("names"), under=("keras",), excluding=("keras.src",)),
    *(Alias("keras." + old, new.split(), removed=removed) for new, removed, names in _RENAMED for old in names.split()),
    Fallback(
        "keras.layers.experimental.SyncBatchNormalization",
        f"{__name__}.sync_batch_normalization:SyncBatchNormalization",
        fix="write BatchNormalization(synchronized=True)",
    ),
    *(Alias("keras." + old, "keras.src." + new, dates_code=False) for old, new in _PRIVATE.items()),
    *(
        Fallback(
            "keras.layers." + name,
            f"{__name__}.layer_families:" + name.partition(".")[2].lstrip("_"),
            fidelity="placeholder",
            reason="The layers of this kind are its instances, but nothing can derive from it.",
            fix="test for the public classes",
            dates_code=False,
        )
        for name in _FAMILIES
    ),
    *(Clue("keras", before=release, find=partial(_find, ("before", release))) for release in _REMOVALS.split()),
    *(Clue("keras", since=release, find=partial(_find, ("since", release))) for release in ("2.4", "3.0")),
    Clue("keras", since="2.3", name="keras.layers.experimental"),
    *(Clue("keras", since="3.0", name="keras." + name) for name in ("ops", "random", "tree", "Variable", "Layer")),
    Clue("keras", before="3.0", find=_removed_packages, mentioning=("keras.engine", "keras.wrappers")),
]
