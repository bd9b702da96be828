"""The Keras inside TensorFlow before 2.6 cannot read what a later Keras wrote."""

from compat_shims._libraries.keras.newer_files import loaders

SHIMS = loaders("tf.", "<2.6")
