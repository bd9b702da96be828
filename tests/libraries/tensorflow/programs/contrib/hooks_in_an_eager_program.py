# stack: today-extras
# reference: tf115
# fails: has no attribute 'contrib'
"""Nothing here asks for graph mode, and the estimator's session is given hooks as keys."""
import numpy as np
import tensorflow as tf

points = np.array([[0, 0], [0, 2], [9, 9], [9, 11]], "float32")
means = tf.contrib.factorization.KMeansClustering(2, use_mini_batch=False, initial_clusters=points[[0, 2]])
means.train(lambda: tf.train.limit_epochs(tf.constant(points), 2))
np.testing.assert_allclose(means.cluster_centers(), [[0, 1], [9, 10]], atol=1e-5)
