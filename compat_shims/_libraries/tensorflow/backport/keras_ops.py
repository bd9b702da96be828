"""The common part of Keras 3's `keras.ops`, on Keras 2."""

from compat_shims.shim import Namespace

SHIMS = [
    Namespace(
        "tf.keras.ops",
        ".backport.keras_ops",
        added="2.16",
        fidelity="approximate",
        reason="These are TensorFlow's operations, which raise on mixed types where Keras 3 promotes them.",
        only_on="<2.16",
    )
]
