"""`tf.contrib` itself."""

from compat_shims._entries import Namespace

SHIMS = [
    Namespace(
        "tf.contrib",
        removed="2.0",
        reason="TensorFlow 2.0 removed tf.contrib; its parts moved into TensorFlow, tf_slim and other packages.",
        fix="replace each tf.contrib name as its own log line says",
    )
]
