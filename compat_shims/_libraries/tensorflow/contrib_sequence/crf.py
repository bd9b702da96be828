"""tf.contrib.crf, which moved to TensorFlow Addons and ended with it."""

from compat_shims._libraries.tensorflow.contrib_sequence._parts import part

SHIMS = part("crf", {"crf": ".scores .decoding"}, "keep a CRF implementation in your own project")
