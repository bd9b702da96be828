"""tf.contrib.crf, which moved to TensorFlow Addons and ended with it."""

from compat_shims._libraries.tensorflow.contrib.rows import namespaces

SHIMS = namespaces(__name__, {"crf": "scores decoding"}, "keep a CRF implementation in your own project")
