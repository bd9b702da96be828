# reference: tf115
"""A GRU and a bidirectional LSTM of Keras 2.2 keep their gates, also in the files that they are saved to."""

import keras
import numpy as np
from keras.layers.recurrent import GRU
from keras.layers.wrappers import Bidirectional
from keras.optimizers import adam

STEPS = 4
rng = np.random.RandomState(0)
x = rng.randn(2, STEPS, 3)

model = keras.models.Sequential()
model.add(GRU(output_dim=2, input_length=STEPS, input_dim=3, return_sequences=True))
model.add(Bidirectional(keras.layers.LSTM(1)))
model.add(keras.layers.Activation("hard_sigmoid"))
model.set_weights([rng.randn(*weight.shape) for weight in model.get_weights()])
model.compile(adam(lr=0.01), keras.losses.mean_squared_error)

RECORDED = [0.47185, 0.4902, 0.46514, 0.48035]
np.testing.assert_allclose(model.predict(x).ravel(), RECORDED, atol=2e-5)
model.save("gates.h5")
np.testing.assert_allclose(keras.models.load_model("gates.h5", compile=False).predict(x).ravel(), RECORDED, atol=2e-5)
