# stack: today
# reference: tf115
"""K-means in NumPy keeps each cluster's members."""

import numpy as np

points = np.random.RandomState(0).rand(7, 2)
centres = points[:2]
for _ in range(3):
    nearest = np.argmin(((points[:, None] - centres) ** 2).sum(-1), axis=1)
    clusters = np.array([points[nearest == index] for index in range(2)])
    centres = np.array([cluster.mean(axis=0) for cluster in clusters])
