"""TensorFlow before 2.6, beside h5py 3, PyYAML 6 and a newer NumPy."""

from compat_shims._libraries.keras.drift._rows import hdf5_text, text_datasets, yaml_loader
from compat_shims.shim import Patch

_KERAS = "tensorflow.python.keras"

SHIMS = [
    hdf5_text("tf.keras.h5py_attributes", after=_KERAS + ".models", versions="<2.5"),
    yaml_loader("tf.keras.yaml_loader", after=_KERAS + ".engine.saving", versions="<1.14"),
    yaml_loader("tf.keras.yaml_loader", after=_KERAS + ".saving.model_config", versions="<2.5"),
    *text_datasets("tf.keras.datasets", inside=_KERAS + ".datasets", versions="<2.6"),
    Patch(
        "tf.zeros.symbolic_shape",
        ".drift.symbolic_shapes:allow_symbolic_shapes",
        after="tensorflow.python.ops.array_ops",
        versions=">=1.15,<2.5",
        reason="tf.zeros and tf.ones ask NumPy for a shape's size, and from 1.20 it raises if a dimension is a tensor.",
        fix='pip install "numpy<1.20"',
        symptom="Cannot convert a symbolic Tensor",
    ),
]
