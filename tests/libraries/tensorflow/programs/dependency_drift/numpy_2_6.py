# stack: today
# reference: none
# needs: numpy==2.6.0
# fails: object has no attribute '_tf_api_names'
"""TensorFlow loads beside a NumPy whose issubdtype is compiled."""
import numpy as np
import tensorflow as tf

assert tf.experimental.numpy.issubdtype(np.float32, np.floating)
assert tf.reduce_sum(np.arange(4)).numpy() == 6
