# stack: today
# reference: none
# fails: has no attribute 'placeholder'
"""Modern modules keep their meanings in a graph program, and what cannot work there is refused with both lines."""
import numpy as np
import pytest
import tensorflow as tf

from data import keras_helper, modern_helper

x = tf.placeholder(tf.float32, [None])
with tf.Session() as sess:
    old, new = sess.run([tf.nn.dropout(x, 0.8), modern_helper.thin(x, 0.8)], {x: np.ones(1000)})
    np.testing.assert_allclose([old.max(), new.max()], [1.25, 5], rtol=1e-5)
    assert sess.run(modern_helper.zeros_to_ones(x), {x: [0, 3]}).tolist() == [1, 3]

with pytest.raises(RuntimeError, match=r"modules.py:11 uses tf.placeholder.* keras_helper.py:8 calls Keras's fit"):
    keras_helper.train()
with pytest.raises(RuntimeError, match=r"modules.py:11 uses tf.placeholder.* modern_helper.py:19 calls .numpy"):
    modern_helper.read(x)

pictures = [tf.placeholder(tf.float32, [None, 2.0, 2.0, True]) for _ in range(2)]
assert modern_helper.shapes(*pictures) == (True, None)
pytest.raises(TypeError, modern_helper.shape_of_floats)


def summaries_and_memory():
    from tensorboard import summary

    assert (summary.scalar("level", 0.5).dtype, modern_helper.summary().dtype) == (tf.string, tf.bool)
    with tf.Session() as sess:
        stats = tf.contrib.memory_stats
        now, peak, limit = sess.run([stats.BytesInUse(), stats.MaxBytesInUse(), stats.BytesLimit()])
    assert 0 == now == peak < limit


def lost_name():
    from tensorflow.python.ops.gen_math_ops import _mat_mul


def lost_module():
    import tensorflow.python.ops.spectral_grad


def lost_module_of_a_package():
    from tensorflow.python.ops import spectral_grad


summaries_and_memory()
for reach in (lost_name, lost_module, lost_module_of_a_package):
    pytest.raises(ImportError, reach).match("This is a private name.*pip install --upgrade")
