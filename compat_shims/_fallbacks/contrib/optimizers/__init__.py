"""`tf.contrib.opt`. Slots and accumulators keep their names, so that old checkpoints restore."""
