# stack: today
# reference: none
# fails: No module named 'compat_shims'
"""The files were saved by release e442ab0, from a script for Keras 2.2 and TensorFlow 1. This script is modern."""
import json
import pickle

import keras
import numpy as np

with open("data/format_1_things.pickle", "rb") as file:
    things = pickle.load(file)
assert things["hparams"].values() == {"rate": 0.5, "layers": [2, 3]}
assert things["hparams"].parse("rate=2").rate == 2.0
assert [row.tolist() for row in things["vocabulary"].transform(["c a d"])] == [[3, 1, 0]]
assert things["estimator"].get_params() == {"build_fn": json.dumps, "epochs": 3}
assert things["state"]._asdict() == {"rnn_output": 1, "sample_id": 2}
assert things["function"](np.array([7])) == 7
assert things["wrapped"]("relu")(-1.0) == 0
np.testing.assert_allclose(things["activation"](np.array([1.0])), [0.7], rtol=1e-6)

with open("data/format_1_predictions.json") as file:
    recorded = json.load(file)
for model in (things["model"], *map(keras.models.load_model, ["data/format_1_model.h5", "data/format_1_model.keras"])):
    np.testing.assert_allclose(model(np.array(recorded["x"])), recorded["y"], rtol=1e-5)
    assert model.optimizer.iterations == 1

again = pickle.dumps({**things, "model": None})
assert b"compat_shims._libraries" not in again and pickle.loads(again)["hparams"].rate == 2.0
