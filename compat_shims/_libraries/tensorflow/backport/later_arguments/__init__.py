"""Keywords that TensorFlow's and Keras's functions gained. Only a function that a file calls with one is wrapped."""

from compat_shims.shim import Patch

_REASON = "The installed release does not have this keyword yet."

SHIMS = [
    Patch(
        library + ".later_arguments",
        f"{__name__}.table:{use}",
        per_file=True,
        versions=versions,
        reason=_REASON,
        fix="upgrade the library, or leave the keyword out",
    )
    for library, use, versions in [("tf", "wrap_for_tensorflow", "<2.20"), ("keras", "wrap_for_keras", "<3.16")]
]
