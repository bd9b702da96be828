"""TPUStrategy left `experimental` in TensorFlow 2.3, and libraries name it just to call isinstance."""

from compat_shims.shim import Alias, Fallback

SHIMS = [
    Alias("tf.distribute.TPUStrategy", "tf.distribute.experimental.TPUStrategy", added="2.3"),
    Fallback(
        "tf.distribute.TPUStrategy",
        fidelity="placeholder",
        added="2.3",
        reason="This TensorFlow has no TPU strategy in tf.distribute, so nothing is an instance of one.",
    ),
]
