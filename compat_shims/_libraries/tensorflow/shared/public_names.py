"""The table that scripts/tensorflow_public_names.py writes. Its names are relative to `tf`."""

import os
from functools import lru_cache
from typing import Any, Dict, List, Optional, Tuple

from compat_shims.toolkit import Source, Use

# Modules that TensorFlow 2 takes from Keras, and that TensorFlow 1 had its own of.
TAKEN_FROM_KERAS = ("initializers", "losses", "metrics")
PRIVATE = tuple("tensorflow." + name for name in "compiler core dtensor.python lite.python python tsl".split())
# These have catalogs of their own, or no counterpart in tf.compat.v1.
NOT_VERSIONED = PRIVATE + tuple(
    "tensorflow." + name for name in "__internal__ compat contrib estimator keras layers nn.rnn_cell raw_ops".split()
)


@lru_cache(maxsize=None)
def table() -> Dict[str, Any]:
    import json

    with open(os.path.join(os.path.dirname(__file__), "public_names.json"), encoding="utf-8") as file:
        return {key: rows if isinstance(rows, dict) else frozenset(rows) for key, rows in json.load(file).items()}


def relative(full_name: str) -> str:
    """`nn.dropout` for `tensorflow.nn.dropout`, and nothing for another library's name."""
    root, _, rest = full_name.partition(".")
    return rest if root == "tensorflow" else ""


@lru_cache(maxsize=1)
def plain_uses(source: Source) -> List[Tuple[str, Use]]:
    """A file's uses of TensorFlow, by relative name."""
    return [(relative(use.name), use) for use in source.uses]


def listed(name: str, column: str) -> Optional[str]:
    """The row that a relative name is, or lies below."""
    while name and name not in table()[column]:
        name = name.rpartition(".")[0]
    return name or None
