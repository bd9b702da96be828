"""A NumPy program from before 1.24, which removed `np.int` and `np.float`."""

import numpy as np

heights = np.array([1.62, 1.75, 1.81, 1.68], dtype=np.float)
print(np.bincount((heights * 10).astype(np.int))[16:])
