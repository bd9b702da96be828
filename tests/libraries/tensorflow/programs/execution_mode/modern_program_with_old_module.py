# stack: today tf215
# reference: none
# fails: has no attribute 'Session'
"""An explicit graph lives beside eager code. The default graph cannot, and the refusal names both lines."""
import numpy as np
import pytest
import tensorflow as tf

from data import old_helper

tf.random.set_seed(0)
np.testing.assert_allclose(old_helper.largest_in_own_graph(), 1.25)
np.testing.assert_allclose(tf.nn.dropout(tf.ones(1000), 0.8).numpy().max(), 5, rtol=1e-5)
assert type(tf.ones(3).shape[0]) is int

with pytest.raises(RuntimeError, match=r"old_helper.py:14 uses tf.placeholder.* modern_program_with_old_module.py:13"):
    old_helper.input_in_default_graph()
with pytest.raises(RuntimeError, match=r"old_helper.py:19 shares a variable"):
    old_helper.share()
