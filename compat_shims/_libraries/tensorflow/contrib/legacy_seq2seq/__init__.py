"""tf.contrib.legacy_seq2seq: the unrolled models that came before tf.contrib.seq2seq."""

from compat_shims._libraries.tensorflow.contrib.rows import namespaces
from compat_shims._libraries.tensorflow.contrib.seq2seq import FIX

SHIMS = namespaces(__name__, {"seq2seq": "unrolled_decoders unrolled_models bucket_losses"}, FIX)
