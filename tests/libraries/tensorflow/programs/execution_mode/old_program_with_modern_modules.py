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
