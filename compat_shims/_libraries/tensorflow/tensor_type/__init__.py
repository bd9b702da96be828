"""The type of a graph's tensor was `tf.Tensor` itself. Since TensorFlow 2.14 it is a subclass, SymbolicTensor."""

import re

from compat_shims.shim import Patch
from compat_shims.toolkit import Change

_ASKS_FOR_A_TYPE = r"\btype\(|\.__class__\b"


def consider(change: Change) -> None:
    code = change.code
    if code is not None and code.facts is not None and re.search(_ASKS_FOR_A_TYPE, code.text):
        from compat_shims._libraries.tensorflow.tensor_type import lookups

        lookups.mend(change, code)


SHIMS = [
    Patch(
        "tf.Tensor.exact_type",
        consider,
        per_file=True,
        written_before="2.14",
        mentioning="Tensor",
        versions=">=2.14",
        reason="A graph tensor's type is now a subclass of tf.Tensor, so comparing the two is always false.",
        fix="write tf.is_symbolic_tensor(x), or isinstance(x, tf.Tensor) to include eager tensors",
    )
]
