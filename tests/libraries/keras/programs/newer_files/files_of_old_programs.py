# stack: tf215
# reference: none
# fails: Exception encountered
# compat-shims: keras<2.3
"""What an old program saved on Keras 3 under the shims predicts and trains on as it did there."""
import json
import shutil
import sys

import keras
import numpy as np
import tensorflow as tf

sys.path.insert(0, "data")
from old_models import MODELS
from own_objects import CUSTOM, after_a_step, outputs


def opened(name, path):
    if path.endswith((name, ".h5", ".keras")):
        return keras.models.load_model(path, CUSTOM)
    model = MODELS[name][0]()
    if path.endswith("-objects-1"):
        tf.train.Checkpoint(model=model, optimizer=model.optimizer).restore(path).assert_existing_objects_matched()
    else:
        model.load_weights(path)
    return model


FILES = {
    "shimmed": """text.h5 text-checkpoint text-objects-1 text-weights.hdf5 arithmetic.keras arithmetic image.keras
        image.h5 subclass subclass-checkpoint subclass-objects-1""",
    "first_release": "text text-checkpoint arithmetic.h5 image.h5 subclass.keras",
}
for kind, paths in FILES.items():
    shutil.unpack_archive(f"data/{kind}.tar.xz", kind)
    with open(kind + "/expected.json") as file:
        expected = json.load(file)
    for path in paths.split():
        name = path.partition(".")[0].partition("-")[0]
        model, x = opened(name, f"{kind}/{path}"), MODELS[name][1]
        np.testing.assert_allclose(outputs(model, x), expected[name][0], atol=1e-5, err_msg=f"{kind}/{path}")
        if not path.endswith(".hdf5"):
            np.testing.assert_allclose(after_a_step(model, x), expected[name][1], atol=1e-4, err_msg=f"{kind}/{path}")
