# stack: tf115
# reference: tf215
# fails: has no attribute 'numpy'
"""Every name here is in TensorFlow 1.15, and only .numpy() shows that the program is for TensorFlow 2."""
import tensorflow as tf

assert tf.reduce_sum(tf.where([True, False], [[1, 2], [4, 8]], [[0, 0], [0, 0]])).numpy() == 5
