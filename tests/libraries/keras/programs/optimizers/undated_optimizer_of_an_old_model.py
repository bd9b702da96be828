# stack: today
# reference: tf215
# fails: No module named 'tensorflow.keras.layers.experimental'
"""A script that shows no age makes the optimizer for an old library's model, whose tokens repeat."""
import sys

import numpy as np
from tensorflow import keras

sys.path.append("data/site-packages")
import old_bag_of_words

model = old_bag_of_words.model()
model.compile(keras.optimizers.Adam(0.1), "mse")
model.train_on_batch(np.array([[0, 0, 0, 0, 1]]), np.zeros((1, 1)))
# Adam's first step has the size of its rate, however often the token came.
np.testing.assert_allclose(model.get_weights()[0], [[0.9], [0.9]], 1e-4)
