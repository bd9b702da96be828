# stack: today
# reference: tf115
# fails: has no attribute 'float'
"""An array of one element is a number, and arrays have their old methods; code that asks first is told the truth."""
import math

import numpy as np

loss = np.array([[6.25]], np.float)
assert (float(loss), int(loss), "%.1f" % loss, math.sqrt(loss)) == (6.25, 6, "6.2", 2.5)
assert float(np.array(1.5)) == 1.5

row = np.zeros(3, "uint8")
row[0] = np.array([7])
row.itemset(2, 9)
assert row.tostring() == b"\x07\x00\x09" and row.ptp() == 9

is_old_numpy = np.__version__ < "2"
assert hasattr(row, "tostring") == is_old_numpy
for array, converts in [(loss, is_old_numpy), (row, False)]:
    try:
        float(array)
    except TypeError:
        assert not converts
    else:
        assert converts
