"""Standalone Keras before 2.4, beside h5py 3, PyYAML 6 and a newer NumPy."""

from compat_shims._libraries.keras.drift._rows import hdf5_text, text_datasets, yaml_loader

SHIMS = [
    hdf5_text("keras.h5py_attributes", after="keras.models", versions="<2.4"),
    yaml_loader("keras.yaml_loader", after="keras.engine.saving", versions="<2.4"),
    *text_datasets("keras.datasets", inside="keras.datasets", versions="<2.4"),
]
