"""What TensorFlow 1 accepted as the size of an axis, how it tested unknown ones, and where it kept them."""

from typing import Any, Dict

from compat_shims.shim import Patch

_FOR_OLD_FILES: Dict[str, Any] = {"written_before": "2.0", "per_file": True, "versions": ">=2.0"}

SHIMS = [
    Patch(
        "tf.TensorShape.whole_numbers",
        f"{__name__}.whole_numbers:accept",
        reason="TensorFlow 1 took any value that equals an integer for a size, such as True or 4.0.",
        fix="pass the size through int()",
        symptom="Dimension value must be integer or None",
        **_FOR_OLD_FILES,
    ),
    Patch(
        "tf.TensorShape.unknown_sizes",
        f"{__name__}.unknown_sizes:treat_as_before",
        reason="In TensorFlow 1 an unknown size did not equal another, and every Dimension counted as true.",
        fix="test and compare the numbers from shape.as_list()",
        **_FOR_OLD_FILES,
    ),
    Patch(
        "tf.Tensor.private_shape",
        f"{__name__}.private_shape:give_to_old_code",
        mentioning="._shape",
        reason="A graph tensor's _shape was its shape, and is now a list of sizes paired with a flag.",
        fix="read .shape",
        **_FOR_OLD_FILES,
    ),
]
