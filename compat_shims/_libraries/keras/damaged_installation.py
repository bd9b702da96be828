"""A Keras that lost files, shares its folder with keras-nightly, or is hidden by a keras.py of the user's."""

from compat_shims.shim import Diagnosis

SHIMS = [
    Diagnosis(
        "keras.installation",
        reason="Keras's files are missing, overwritten by a second distribution, or hidden by a local module.",
        fix="run the repair that the error names",
    )
]
