# stack: today
# reference: none
# fails: ModuleNotFoundError
# compat-shims: keras<2.3
"""What old code saves opens in plain Keras with the same predictions, or is refused there and right with the shims."""
import json
import os
import pickle
import subprocess
import sys
import zipfile

import h5py
import keras
import numpy as np
from keras import backend as K
from keras import layers
from keras.layers.recurrent import LSTM

image = np.array([0.0, 4.0]).reshape(1, 1, 2, 1)
steps = np.linspace(-3, 3, 24).reshape(2, 4, 3)
tokens = np.array([[1, 2, 0, 0]])


def functional(x, build):
    inputs = keras.Input(x.shape[1:])
    return keras.Model(inputs, build(inputs))


def masked_sum(x):
    return layers.Add()([layers.Embedding(3, 2, mask_zero=True)(x), layers.Embedding(3, 2)(x)])


# Each model, its input, and whether plain Keras can compute it.
MODELS = {
    "gates": (keras.Sequential([layers.Bidirectional(LSTM(2), input_shape=(4, 3)), layers.Dense(2, activation="hard_sigmoid")]), steps, True),
    "statistics": (functional(steps, lambda x: layers.BatchNormalization()(layers.GRU(2)(x))), steps, True),
    "masked_lstm": (functional(tokens, lambda x: LSTM(2)(layers.Embedding(3, 2, mask_zero=True)(x))), tokens, True),
    "nearest": (functional(image, layers.UpSampling2D((1, 2))), image, True),
    "bilinear": (keras.Sequential([layers.UpSampling2D((1, 2), interpolation="bilinear", input_shape=(1, 2, 1))]), image, False),
    "masked_sum": (functional(tokens, masked_sum), tokens, False),
    "own_layers": (functional(steps, lambda x: K.exp(layers.LocallyConnected1D(2, 2, activity_regularizer="l2")(x))), steps, False),
}
expected = {}
for name, (model, x, is_plain) in MODELS.items():
    model.compile("sgd", "mse", metrics=["accuracy"])
    # Saved before it has ever run.
    model.save(name + ".h5")
    model.save(name + ".keras")
    with open(name + ".pickle", "wb") as file:
        pickle.dump(model, file)
    expected[name] = x.tolist(), model.predict(x, verbose=0).tolist(), is_plain
    with h5py.File(name + ".h5") as file:
        texts = [str(dict(file.attrs)), zipfile.ZipFile(name + ".keras").read("config.json").decode(), model.to_json()]
    assert not any("compat_shims._" in text for text in texts), name
# TensorFlow 1.15 gives these.
np.testing.assert_allclose(np.ravel(expected["bilinear"][1]), [0, 2, 4, 4])
with open("expected.json", "w") as file:
    json.dump(expected, file)

with open("colleague.py", "w") as file:
    file.write("""
import json, pickle, sys
import keras, numpy as np

is_shimmed = sys.argv[1] == "on"
for name, (x, y, is_plain) in json.load(open("expected.json")).items():
    for ending in (".h5", ".keras", ".pickle"):
        try:
            model = pickle.load(open(name + ending, "rb")) if ending == ".pickle" else keras.models.load_model(name + ending, compile=ending == ".keras")
        except (TypeError, ValueError) as error:
            assert not is_shimmed and not is_plain, (name, ending, error)
            continue
        assert is_shimmed or is_plain, (name, ending)
        np.testing.assert_allclose(model(np.array(x)), y, rtol=1e-5, atol=1e-6, err_msg=name + ending)
        if is_shimmed and not is_plain and ending == ".keras":
            model.save("again.h5")
            for copy in (keras.models.load_model("again.h5", compile=False), keras.models.clone_model(model)):
                copy.set_weights(model.get_weights())
                np.testing.assert_allclose(copy(np.array(x)), y, rtol=1e-5, atol=1e-6, err_msg=name)
if is_shimmed:
    own = keras.layers.UpSampling2D((1, 2), interpolation="bilinear")(np.array([0.0, 4.0]).reshape(1, 1, 2, 1))
    np.testing.assert_allclose(np.ravel(own), [0, 1, 3, 4])
""")
for mode in ("off", "on"):
    subprocess.check_call([sys.executable, "colleague.py", mode], env=dict(os.environ, COMPAT_SHIMS=mode))
