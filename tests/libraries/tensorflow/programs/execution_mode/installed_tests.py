# stack: today tf215
# reference: tf115
# fails: 'NoneType' object has no attribute 'run'
"""A runner of no age loads a package's tests, whose sessions alone show that they need graph mode."""
import sys
import unittest

import tensorflow as tf

sys.path.append("data/site-packages")
import measured

assert measured.depth_of([2, 3]) == 3
result = unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromName("boxes_test"))
assert result.wasSuccessful() and result.testsRun - len(result.skipped) == 2

import scoped

assert scoped.double(tf.constant(1)).name == "Double/Add:0"
