"""The other names under which TensorFlow loads its public modules."""

from compat_shims.shim import Spelling

SHIMS = [
    Spelling("tensorflow_core", "tensorflow"),
    Spelling("tensorflow._api.v1", "tensorflow"),
    Spelling("tensorflow._api.v2", "tensorflow"),
    Spelling("tensorflow.python.keras.api._v1.keras", "tensorflow.keras"),
    Spelling("tensorflow.python.keras.api._v2.keras", "tensorflow.keras"),
]
