# stack: today
# reference: none
# fails: Argument(s) not recognized: {'lr'
"""A Wasserstein loss is that of the weights before the step, though its gradient does not need the prediction.

Left to TensorFlow's threads, about one step in sixty predicts with a weight that it has already changed.
"""

import keras
import keras.backend as K
import numpy as np
from keras.layers import BatchNormalization, Dense

critic = keras.Sequential([Dense(3, input_dim=3), BatchNormalization(), Dense(1)])
critic.compile(keras.optimizers.SGD(lr=0.05), lambda y_true, y_pred: K.mean(y_true * y_pred))
start = [np.ones_like(each) for each in critic.get_weights()]
for _ in range(300):
    critic.set_weights(start)
    # Equal samples are normalized to the offset, 1, so the score is 3 * 1 + 1.
    np.testing.assert_allclose(critic.train_on_batch(np.ones((4, 3)), -np.ones((4, 1))), -4, 1e-4)

# The same goes for a loss that is added to the model.
features = keras.Input((3,))
added = keras.Model(features, critic(features))
added.add_loss(-K.mean(added.output))
added.compile(keras.optimizers.SGD(lr=0.05))
for _ in range(300):
    critic.set_weights(start)
    np.testing.assert_allclose(added.train_on_batch(np.ones((4, 3)), None), -4, 1e-4)
