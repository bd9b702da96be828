# stack: today
# reference: none
# fails: has no attribute 'placeholder'
"""An installed package's TensorFlow 1 function changes nothing until it is called."""
import sys

import tensorflow as tf

sys.path.append("data/site-packages")
import half_ported

assert int(half_ported.double(2)) == 4 and tf.executing_eagerly()
assert half_ported.double_in_session(3) == 6
