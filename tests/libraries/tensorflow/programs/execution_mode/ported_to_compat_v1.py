# stack: today tf215 tf22
# reference: today
# fails: never
"""Code that was ported to tf.compat.v1 works as it is, and its plain `tf` names keep today's meanings."""
import numpy as np
import tensorflow as tf
import tensorflow.compat.v1 as v1

v1.disable_v2_behavior()
tf.gfile = tf.io.gfile

x = v1.placeholder(tf.float32, [None, 1000])
assert x.shape[1].value == 1000 and tf.gfile.exists(".")
with v1.Session() as sess:
    old, new = sess.run([v1.nn.dropout(x, 0.8), tf.nn.dropout(x, 0.8)], {x: np.ones((1, 1000))})
    np.testing.assert_allclose([old.max(), new.max()], [1.25, 5], rtol=1e-5)
    chosen = sess.run(tf.nn.softmax_cross_entropy_with_logits([[0.0, 1.0]], [[1.0, 2.0]]))
    np.testing.assert_allclose(chosen, [0.313262], rtol=1e-5)
