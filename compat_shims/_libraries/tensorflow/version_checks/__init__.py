"""Old code that refuses to start on any TensorFlow but its own, as in `assert tf.__version__ < "2"`."""

from compat_shims.shim import Patch

SHIMS = [
    Patch(
        "tf.version_checks",
        f"{__name__}.answers:let_pass",
        written_before="2.0",
        mentioning=".__version__",
        per_file=True,
        versions=">=2.0",
        fidelity="approximate",
        reason="This line stops the program unless TensorFlow 1 is installed, so it alone is given such a version. "
        "Every other line gets the installed one.",
        fix="remove the check",
    )
]
