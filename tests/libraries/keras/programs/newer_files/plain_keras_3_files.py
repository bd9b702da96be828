# stack: tf215
# reference: none
# fails: Could not deserialize class
"""What Keras 3 saved opens with the predictions that it had there, or is refused by name."""
import json
import shutil
import sys
import zipfile
from unittest import mock

import h5py
import keras
import numpy as np

sys.path.insert(0, "data")
from own_objects import CUSTOM, IMAGES, STEPS, TEXTS, TOKENS, after_a_step, outputs

shutil.unpack_archive("data/plain.tar.xz")
with open("expected.json") as file:
    EXPECTED = json.load(file)
INPUTS = {"graph": {"left": STEPS, "right": STEPS[::-1]}, "masks": TOKENS, "words": TEXTS, "trained": IMAGES}


def check(model, name, what):
    np.testing.assert_allclose(outputs(model, INPUTS.get(name, STEPS)), EXPECTED[name][0], atol=1e-4, err_msg=what)
    return model


def refusal(load, *args, **kwargs):
    try:
        load(*args, **kwargs)
    except ValueError as error:
        return str(error)
    raise AssertionError(args)


def described(name):
    with open(name + ".json") as file:
        return keras.models.model_from_json(file.read(), CUSTOM)


load = keras.models.load_model
models = {name: check(load(name + ".keras", CUSTOM), name, name) for name in EXPECTED}
for name in ("graph", "operations", "sequences"):
    check(load(name + ".h5", CUSTOM), name, name + ".h5")

# Training goes on from the saved state.
for model in (models["trained"], load("trained.h5")):
    np.testing.assert_allclose(after_a_step(model, IMAGES), EXPECTED["trained"][1], atol=1e-4)
assert load("trained.keras", compile=False).optimizer is None

for name, path in [("trained", "trained.weights.h5"), ("trained", "sharded.weights.json"), ("trained", "trained.h5")]:
    model = described(name)
    model.load_weights(path)
    check(model, name, path)

# Layers that keep Keras 3's meaning can be saved and loaded again.
for name, path in [("masks", "again.keras"), ("sequences", "again.h5")]:
    models[name].save(path)
    check(load(path), name, path)

assert "'root' has the option rms_scaling=True" in refusal(load, "option.keras")
assert "RMSNormalization 'newer'" in refusal(load, "layer.keras")
assert "Median" in refusal(load, "operation.keras")
assert "safe_mode=False" in refusal(load, "lambda.keras")
if sys.version_info[:2] == (3, 12):
    np.testing.assert_allclose(load("lambda.keras", safe_mode=False)(STEPS), STEPS + 1)
else:
    assert "another Python" in refusal(load, "lambda.keras", safe_mode=False)
assert "custom_objects" in refusal(load, "graph.keras")
assert "vocabulary of text_vectorization" in refusal(load, "words.h5")
for package in ("keras", "tf_keras"):
    with mock.patch.object(keras, "__name__", package):
        assert ("COMPAT_SHIMS_ENGINE=keras" in refusal(load, "layer.keras")) == (package == "tf_keras")

# No weight is left over on either side, and a load that fails changes nothing.
short = keras.Sequential([keras.layers.Conv2D(2, 2, input_shape=(3, 4, 1))])
before = short.get_weights()[0]
assert "no place for layers/dense/vars/0" in refusal(short.load_weights, "trained.weights.h5")
np.testing.assert_array_equal(short.get_weights()[0], before)
longer = keras.Sequential([described("trained").layers[0], keras.layers.Flatten(), keras.layers.Dense(2), keras.layers.Dense(1, name="extra")])
longer.build((None, 3, 4, 1))
assert "no values for extra/kernel" in refusal(longer.load_weights, "trained.h5")
short.load_weights("trained.weights.h5", skip_mismatch=True)
np.testing.assert_array_equal(short.get_weights()[0], model.get_weights()[0])

# A file reaches no module by naming it, and no other file through a link.
with zipfile.ZipFile("trained.keras") as source, zipfile.ZipFile("naming.keras", "w") as edited:
    function = json.dumps({"module": "this", "class_name": "function", "config": "s", "registered_name": "s"})
    for name in source.namelist():
        edited.writestr(name, source.read(name).replace(b'"silu"', function.encode()) if "json" in name else source.read(name))
assert "no function 's'" in refusal(load, "naming.keras") and "this" not in sys.modules
shutil.copy("trained.weights.h5", "linked.weights.h5")
with h5py.File("linked.weights.h5", "a") as file:
    file["layers/other"] = h5py.ExternalLink("trained.weights.h5", "layers")
assert "is a link" in refusal(model.load_weights, "linked.weights.h5")
