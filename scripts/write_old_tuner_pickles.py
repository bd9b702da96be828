"""Pickle a trial with the keras-tuner that is installed, for the tests.

    python scripts/write_old_tuner_pickles.py

The files in the repository are from 1.0.1, 1.0.2, 1.1.3 and 1.3.5.
"""

import pickle
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "tests/libraries/keras_tuner/programs/other_releases/data"

tuner = import_module("keras_tuner" if find_spec("keras_tuner") else "kerastuner")
hp = tuner.HyperParameters()
hp.Choice("model", ["mlp", "cnn"], default="cnn")
hp.Int("units", 8, 512, sampling="log", default=64)
hp.Int("depth", 1, 3, default=2)
hp.Float("rate", 0.0, 0.5, default=0.25)
hp.Boolean("bias", default=True)
hp.Fixed("seed", 7)
hp.Int("filters", 4, 16, step=4, default=8, parent_name="model", parent_values=["cnn"])
hp.Int("width", 4, 16, parent_name="depth", parent_values=[1, 3])
trial = import_module(tuner.__name__ + ".engine.trial").Trial(hp, trial_id="first")
trial.metrics.update("loss", 0.5, step=3)
(FOLDER / f"trial_{tuner.__version__}.pickle").write_bytes(pickle.dumps(trial, protocol=2))
