# reference: tf113
"""Calls that NumPy 1.16 took."""

import numpy as np

rows = np.array([[1, 2], [3]])
assert rows.shape == (2,) and rows[1] == [3]
assert np.vstack(np.ones(2) * row for row in range(3)).sum() == 6
assert np.stack((np.ones(2) for _ in range(3)), axis=1).shape == (2, 3)
assert np.hstack(map(np.arange, [1, 2])).tolist() == [0, 0, 1]
assert np.sum(np.ones(2) for _ in range(3)).tolist() == [3, 3]
assert np.linspace(0, 1, 7 / 2).tolist() == [0, 0.5, 1]
assert np.reshape(np.ones(4), newshape=(2, 2)).shape == (2, 2)
assert np.percentile([1, 2], 50, interpolation="lower") == 1
values = np.fromstring(np.ones(2).tobytes())
values += 1
assert values.tolist() == [2, 2]
