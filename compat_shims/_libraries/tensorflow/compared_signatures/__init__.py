"""Libraries that refuse to load unless their stand-ins have the very signatures of TensorFlow's functions."""

from compat_shims.shim import Patch

SHIMS = [
    Patch(
        "tf.compared_signatures",
        f"{__name__}.tolerance:allow_additions",
        mentioning="tf_inspect.getfullargspec",
        per_file=True,
        versions=">=2.1",
        reason="TensorFlow's functions have gained annotations and optional parameters.",
        fix="install the release of this library that was made for the installed TensorFlow",
        symptom="Arg specs do not match",
    )
]
