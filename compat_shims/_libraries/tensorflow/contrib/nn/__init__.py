"""`tf.contrib.nn` and `sparsemax`."""

from compat_shims._libraries.tensorflow.contrib.rows import V1, moved, written

ROWS = [
    *moved("nn", V1 + ".nn", "conv1d_transpose"),
    *moved("nn", "tf.python.ops.nn_ops", "nth_element"),
    *written("nn", f"{__name__}.activations", "alpha_dropout", "use keras.layers.AlphaDropout"),
    *written("sparsemax", f"{__name__}.activations", "sparsemax", "use keras.activations.sparsemax"),
]
