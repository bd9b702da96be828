# stack: today tf215
# reference: tf210
# fails: AssertionError
"""Floats that do not fit wrap round for old code, eagerly and in a function. A modern module gets today's cast."""
# compat-shims: tensorflow>=2.0,<2.11
import numpy as np
import tensorflow as tf

pixels = tf.constant([-200.0, 300.7, 5.5, -1.5] * 16)


@tf.function
def as_bytes(values):
    return tf.cast(values, tf.uint8)


for cast in (tf.cast(pixels, tf.uint8), tf.dtypes.cast(x=pixels.numpy(), dtype=np.uint8), as_bytes(pixels)):
    assert cast.numpy().tolist() == [56, 44, 5, 255] * 16
assert tf.cast(pixels, "int8").numpy().tolist() == [56, 44, 5, -1] * 16
assert tf.saturate_cast(pixels, tf.uint8).numpy().tolist() == [0, 255, 5, 0] * 16

with open("current.py", "w") as file:
    file.write(
        "# compat-shims: tensorflow>=2.15\n"
        "import tensorflow as tf\n"
        "graph = tf.function(lambda x: tf.cast(x, tf.uint8)).get_concrete_function(tf.ones(2)).graph\n"
        "assert [op.type for op in graph.get_operations()].count('Cast') == 1\n"
    )
__import__("current")
