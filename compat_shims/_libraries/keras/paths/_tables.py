"""The tables that scripts/keras_paths.py makes by comparing releases."""

import os
from functools import lru_cache
from typing import Dict, List, Optional


@lru_cache(maxsize=None)
def table(name: str) -> Dict[str, List[str]]:
    """The further columns of each row, by its first."""
    with open(os.path.join(os.path.dirname(__file__), name + ".txt"), encoding="utf-8") as file:
        rows = [line.split() for line in file if not line.startswith("#")]
    return {row[0]: row[1:] for row in rows}


def version(column: str) -> Optional[str]:
    return None if column == "-" else column


def same_keras(target: str) -> List[str]:
    """The ways to a target that stay in the `keras` package, which tf.keras does not once tf-keras is chosen."""
    if not target.startswith("tensorflow.keras."):
        return [target]
    own = target.replace("tensorflow.keras.", "keras._tf_keras.keras.")
    return [own] if os.environ.get("TF_USE_LEGACY_KERAS") in ("true", "True", "1") else [target, own]
