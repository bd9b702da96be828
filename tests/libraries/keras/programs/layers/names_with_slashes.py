# stack: today
# reference: tf215
# fails: cannot contain character `/`
"""A name with a slash can be taken apart, and handed back to Keras."""

import json
import pickle

import numpy as np
from tensorflow import keras

first, second = keras.layers.Dense(2, name="block_1/dense"), keras.layers.Dense(1, name="block_2/dense")
assert first.name.split("/") == ["block_1", "dense"]
assert first.name.rpartition("/")[2] == second.name.rsplit(sep="/")[-1]
assert first.name == "block_1/dense" and second.name != "block_1/dense"
assert "/" in first.name and first.name.startswith(("stem/", "block_1/")) and not second.name.startswith("block_1/")

inputs = keras.Input((3,), name="plain_name")
model = keras.Model(inputs, second(first(inputs)))
assert model.layers[0].name.split("/") == ["plain_name"]
assert model.get_layer(first.name) is first
assert keras.layers.Dense(1, name=first.name).name == first.name
assert {first.name: 1}[pickle.loads(pickle.dumps(first.name))] == 1
assert json.loads(json.dumps(first.name)) == first.get_config()["name"]
model.save("model.h5")
x = np.ones((1, 3), "float32")
np.testing.assert_allclose(keras.models.load_model("model.h5")(x), model(x))
