"""A TensorFlow that lost files, shares its folder with another, or is hidden by a file of the user's."""

from compat_shims.shim import Diagnosis

SHIMS = [
    Diagnosis(
        "tf.installation",
        reason="TensorFlow's files are missing, overwritten by a second distribution, or hidden by a local module.",
        fix="run the repair that the error names",
    )
]
