# stack: today tf215
# reference: none
# fails: has no attribute 'app'
"""The names and argument orders of TensorFlow 0.12."""
import numpy as np
import tensorflow as tf

tf.app.flags.DEFINE_float("scale", 2.0, "")
FLAGS = tf.app.flags.FLAGS
FLAGS._parse_flags()

a, b = tf.constant([[1.0, 2.0]]), tf.constant([[0.0, 1.0]])
with tf.name_scope("scope"):
    tf.scalar_summary("total", tf.reduce_sum(a))
checks = [
    (tf.sub(tf.mul(a, FLAGS.scale), tf.neg(b)), [[2, 5]]),
    (tf.unpack(tf.pack([a, b]))[1], [[0, 1]]),
    (tf.select([False], a, b), [[0, 1]]),
    (tf.concat(1, [a, b]), [[1, 2, 0, 1]]),
    (tf.split(1, 2, a)[1], [[2]]),
    (tf.reverse(a, [False, True]), [[2, 1]]),
    (tf.batch_matmul(tf.pack([a]), tf.pack([b]), adj_y=True), [[[2]]]),
    (tf.nn.softmax_cross_entropy_with_logits(a, b), [0.313262]),
    (tf.nn.sparse_softmax_cross_entropy_with_logits(a, [1]), [0.313262]),
    (tf.nn.sigmoid_cross_entropy_with_logits(a, targets=b), [[1.313262, 0.126928]]),
    (tf.nn.weighted_cross_entropy_with_logits(a, b, 2.0), [[1.313262, 0.253856]]),
]
with tf.Session() as sess:
    for tensor, expected in checks:
        np.testing.assert_allclose(sess.run(tensor), expected, rtol=1e-5)
    sampled = tf.nn.nce_loss(tf.ones([5, 2]), tf.zeros([5]), a, tf.constant([[1]]), 2, 5)
    assert sess.run(sampled).shape == (1,)
    (value,) = tf.Summary.FromString(sess.run(tf.merge_all_summaries())).value
    assert (value.tag, value.simple_value) == ("total", 3)
