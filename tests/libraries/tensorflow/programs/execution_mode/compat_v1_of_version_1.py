# stack: today tf215
# reference: tf115
# fails: not compatible with eager execution
"""Written for 1.15, which told everyone to use tf.compat.v1 but had no eager execution to turn off."""
import tensorflow.compat.v1 as tf

w = tf.Variable(3.0)
x = tf.placeholder(tf.float32, [None, 2])
assert x.shape[1].value == 2
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    assert sess.run(w * x, {x: [[1, 2]]}).tolist() == [[3, 6]]
