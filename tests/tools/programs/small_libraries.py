# reference: tf115
"""Functions of NumPy and Python that have no successor of the same meaning."""

import inspect
from fractions import gcd

import numpy as np

assert gcd(4, -6) == -2
assert np.asfarray([1, 2]).dtype == np.float64
assert list(map(np.asscalar, np.arange(2))) == [0, 1]
assert np.array([3, 9]).ptp() == 6
spec = inspect.getargspec(lambda a, **more: a)
assert spec.keywords == "more"
