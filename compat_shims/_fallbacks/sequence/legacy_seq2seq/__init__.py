"""tf.contrib.legacy_seq2seq, which unrolls its models over lists of tensors."""
