"""What `tf` lacks and `tf.compat.v1` has."""

from typing import Iterator, Optional

from compat_shims._libraries.tensorflow.shared.public_names import NOT_VERSIONED, TAKEN_FROM_KERAS, relative, table
from compat_shims.shim import Alias, Rule


def _find(full_name: str) -> Optional[Alias]:
    name = relative(full_name)
    if name in table()["removed_in_2"]:
        return Alias("tf." + name, "tf.compat.v1." + name, removed="2.0")
    # Only some releases of TensorFlow 2 lack these, or lack them only as modules to import.
    if name in TAKEN_FROM_KERAS or (name in table()["also_in_compat_v1"] and not name.startswith(TAKEN_FROM_KERAS)):
        return Alias("tf." + name, "tf.compat.v1." + name, dates_code=False)
    return None


def _names() -> Iterator[str]:
    return ("tensorflow." + name for column in ("removed_in_2", "also_in_compat_v1") for name in table()[column])


SHIMS = [
    Rule(
        "tf.v1_names",
        _find,
        names=_names,
        under=("tensorflow",),
        excluding=NOT_VERSIONED,
        removed="2.0",
        reason="TensorFlow 2 keeps most of TensorFlow 1's names in tf.compat.v1 alone.",
        fix="import tensorflow.compat.v1 as tf",
    )
]
