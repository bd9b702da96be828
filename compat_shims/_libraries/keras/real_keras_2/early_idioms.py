"""What early Keras code did that Keras 2.15 refuses or computes otherwise, and that we restore only on Keras 3.

The text is searched and not the syntax, since a false alarm costs little: the program stays on Keras 3.
"""

import os
import re
from pathlib import Path
from typing import Iterator, List, Pattern, Tuple

from compat_shims import toolkit
from compat_shims._libraries.keras import dialect
from compat_shims.toolkit import Code, Era

# The names whose stand-ins are built of Keras 3's parts, or that only Keras 3 reads back from a file.
LOST_NAMES = re.compile(
    r"\b(Highway|MaxoutDense|TimeDistributedDense|TFOptimizer|DataFrameIterator|HDF5Matrix|multi_gpu_model"
    r"|load_weights_from_hdf5_group\w*|flip_axis|transform_matrix_offset_center|initial_decay|_to_snake_case"
    r"|_preprocess_(conv\dd_input|padding)|_?SeparableConv|_extract_archive|_hash_file|LossFunctionWrapper"
    r"|(K|backend)\.(slice|size|is_tensor|symbolic|eager)|(models|functional)(\.| import .*)Functional)\b"
    r"|(?<!text_format\.)\bMerge\(|\bmerge\([^#]{0,200}?\bmode *=|\bLossScaleOptimizer\([^#]{0,200}?\bloss_scale *="
)
_OF_ANY_EARLY_KERAS = re.compile(
    r"\b(K|backend)\.(gradients|placeholder|learning_phase|get_session)\b|\bget_(updates|gradients)\b"
    r"|\btrainable_weights *\+?=(?!=)|\bby_name *= *True\b|(?<!self)\.activation *=(?!=)"
    r"|\.(total_loss|_feed_targets)\b(?<!self\.total_loss)"
)
_OF_STANDALONE_KERAS = re.compile(
    r"\b(K|backend)\.(function|variable)\b|\b(add_loss|add_update|set_weights|metrics_names|ResNet50|placeholder)\b"
    r"|\b(LocallyConnected2D|set_learning_phase|disable_eager_execution|disable_v2_behavior)\b|\bbackend import\b"
    r"|\blayers\.pop\(|\bhistory\.(values|items)\(|\bLambda\(|\bmetrics_tensors\b"
    r"|\b(Masking|supports_masking|Embedding|TimeDistributed|[Nn]adam|[Aa]damax|cosine\w*)\b|hinge\b"
    r"|\bparams(\[|\.get\().metrics\b|\bBaseLogger\b"
    # What it goes on to load cannot be searched.
    r"|\b(pytest\.main|import_module|__import__|run_path|run_module)\("
)
_OF_TENSORFLOW_1 = re.compile(r"\b(cosine(?! (annealing|decay|schedule))(_proximity|_similarity)?|CosineSimilarity)\b")
GRAPH_MODE = re.compile(r"\b(disable_eager_execution|disable_v2_behavior|(tf|v1)\.placeholder)\b")
_MOST_FILES = 3000


def find(era: Era, codes: List[Code], packages: List[str]) -> Iterator[str]:
    """In the program's files, and in the Keras add-ons among the installed packages that it imports."""
    if era.follows("2.5"):
        return
    texts = [*((code.file, code.text) for code in codes), *(each for name in packages for each in _add_on(name))]
    for pattern in _patterns(era, any(GRAPH_MODE.search(code.text) for code in codes)):
        for file, text in texts:
            found = pattern.search(text)
            if found:
                line = text.count("\n", 0, found.start()) + 1
                yield f"{os.path.basename(file)}:{line} has `{found.group().partition('(')[0]}`"


def is_early_standalone(era: Era) -> bool:
    return dialect.is_standalone(era.traits) and era.precedes("2.4")


def _patterns(era: Era, is_in_graph_mode: bool) -> List[Pattern[str]]:
    if is_early_standalone(era):
        return [LOST_NAMES, _OF_ANY_EARLY_KERAS, _OF_STANDALONE_KERAS]
    patterns = [LOST_NAMES, _OF_TENSORFLOW_1] if era.precedes("2.3") else [LOST_NAMES]
    # In graph mode, tf-keras still is TensorFlow 1's tf.keras.
    if is_in_graph_mode or era.follows("2.4"):
        return patterns
    return [*patterns, _OF_ANY_EARLY_KERAS]


def _add_on(package: str) -> Iterator[Tuple[str, str]]:
    home, requirements = toolkit.installed_package(package)
    is_add_on = "keras" in package.lower() or any(re.match(r"(?i)keras|tensorflow", each) for each in requirements)
    if home and is_add_on and package not in ("keras_tuner", "tensorflow_hub", "tf_keras"):
        files = Path(home).rglob("*.py") if os.path.isdir(home) else [Path(home)]
        for _, file in zip(range(_MOST_FILES), files):
            yield str(file), file.read_text(encoding="utf-8", errors="replace")
