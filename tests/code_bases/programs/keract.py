# title: keract
# package: keract==4.3.2
# home: tf23
# stack: today
# runs: The activations and gradients of a trained and reloaded network are read out
# first try: Stopped

import keract
import tensorflow as tf
from outcome import keep, made_up, made_up_weights
from tensorflow.keras import Input, Model, layers

# The package's instructions ask for this before gradients are read.
tf.compat.v1.disable_eager_execution()

x, y = made_up("x", (4, 5, 3)), made_up("y", (4, 2))
series = Input((5, 3), name="series")
states = layers.LSTM(3, name="memory")(layers.Conv1D(4, 2, activation="relu", name="filters")(series))
model = Model(series, layers.Dense(2, name="head")(states))
model.set_weights(made_up_weights(model.get_weights()))
model.compile("sgd", "mse")
keep("losses", model.fit(x, y, epochs=2, verbose=0).history["loss"])
model.save_weights("weights.h5")
model.load_weights("weights.h5")
for name, values in keract.get_activations(model, x).items():
    keep("activations of " + name, values)
for name, values in keract.get_gradients_of_trainable_weights(model, x, y).items():
    keep("gradient of " + name, values)
for name, values in keract.get_gradients_of_activations(model, x, y, layer_names=["filters"]).items():
    keep("gradient at " + name, values)
