"""The other names under which Keras loads its public modules."""

from compat_shims.shim import Spelling

SHIMS = [
    Spelling("keras.api._v1.keras", "tensorflow.compat.v1.keras"),
    Spelling("keras.api._v2.keras", "tensorflow.keras"),
    Spelling("keras._tf_keras.keras", "tensorflow.keras"),
    Spelling("keras.api._tf_keras.keras", "tensorflow.keras"),
    Spelling("keras.api", "keras"),
    # tf.keras takes Keras's shims, unless it is really tf-keras or TensorFlow's own copy.
    Spelling("tensorflow.keras", "keras", also=True),
]
