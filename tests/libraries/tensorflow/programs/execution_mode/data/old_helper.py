import tensorflow as tf


def largest_in_own_graph():
    with tf.Graph().as_default(), tf.Session() as sess:
        x = tf.placeholder(tf.float32, [None, 1000])
        scale = tf.Variable(1.0)
        assert x.shape[1].value == 1000 and scale.dtype == tf.float32._as_ref
        sess.run(tf.global_variables_initializer())
        return sess.run(tf.nn.dropout(x * scale, 0.8), {x: [[1] * 1000]}).max()


def input_in_default_graph():
    return tf.placeholder(tf.float32)


def share():
    with tf.variable_scope("shared", reuse=tf.AUTO_REUSE):
        return tf.get_variable("w", [1])
