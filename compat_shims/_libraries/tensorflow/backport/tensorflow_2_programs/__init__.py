"""TensorFlow 1.14 and 1.15 hold TensorFlow 2 behind a switch, and in tf.compat.v2."""

from compat_shims._libraries.tensorflow.execution_style import ASKS_FOR_EAGER
from compat_shims.shim import Clue, MeaningRule, Patch

_FIX = 'pip install "tensorflow>=2", or import tensorflow.compat.v2 as tf and call tf.enable_v2_behavior()'


SHIMS = [
    Patch(
        "tf.eager_mode",
        f"{__name__}.v2_behavior:switch_on",
        per_file=True,
        versions="<2",
        fidelity="approximate",
        reason="The program gets eager execution and TensorFlow 2 behaviour, as this release previews them.",
        fix=_FIX,
        symptom="'Tensor' object has no attribute 'numpy'",
    ),
    MeaningRule(
        "tf.v2_meanings",
        f"{__name__}.v2_behavior:derive",
        under=("tensorflow",),
        excluding=tuple("tensorflow." + name for name in ("compat", "contrib", "core", "python", "raw_ops")),
        changed="2.0",
        for_newer_code=True,
        reason="TensorFlow 2 gave this name other arguments or another meaning, which tf.compat.v2 has.",
        fix=_FIX,
    ),
    Clue("tensorflow", since="2.0", find=f"{__name__}.eager_idioms:find", versions="<2", unless=ASKS_FOR_EAGER),
]
