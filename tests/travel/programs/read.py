"""`read.py PACKAGE RESULTS FILE...` loads each model, and writes down "same", "other numbers" or its error."""

import importlib
import json
import os
import sys
import traceback

import numpy as np
import tensorflow as tf

keras = tf.keras if sys.argv[1] == "tf.keras" else importlib.import_module("keras")


def outcome(path):
    saved = dict(np.load(os.path.splitext(path)[0] + ".npz"))
    expected = saved.pop("outputs")
    inputs = [saved[name] for name in sorted(saved)]
    keras.backend.clear_session()
    try:
        outputs = keras.models.load_model(path).predict(inputs if len(inputs) > 1 else inputs[0], verbose=0)
    except Exception as error:
        print(path, traceback.format_exc())
        return "{}: {}".format(type(error).__name__, error)
    found = np.concatenate([each.ravel() for each in tf.nest.flatten(outputs)])
    return "same" if found.shape == expected.shape and np.allclose(found, expected, atol=1e-4) else "other numbers"


with open(sys.argv[2], "w") as results:
    json.dump({path: outcome(path) for path in sys.argv[3:]}, results)
