"""tf.contrib's rnn, cudnn_rnn, seq2seq, legacy_seq2seq and crf, with the old variable names."""

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

leave_unconverted(__name__)
