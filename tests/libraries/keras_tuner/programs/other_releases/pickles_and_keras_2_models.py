# stack: today-extras
# reference: none
# fails: FatalTypeError
"""Today's tuner reads what earlier ones pickled, and tunes the models of tf-keras as well as those of Keras 3."""
import glob
import os
import pickle
import sys

os.environ["TF_USE_LEGACY_KERAS"] = "1"

import keras
import keras_tuner
import numpy as np
import tf_keras

x = np.ones((4, 1), "float32")


def builder(library):
    def build(hp):
        dense = library.layers.Dense(1, kernel_initializer="zeros", use_bias=False)
        model = library.Sequential([library.Input((1,)), dense])
        model.compile(library.optimizers.SGD(hp.Choice("rate", [0.05, 0.5])), "mse")
        return model

    return build


def best_weight(tuner, **options):
    tuner.search(x, x, validation_data=(x, x), verbose=0, **options)
    assert all(trial.status == "COMPLETED" for trial in tuner.oracle.trials.values())
    return tuner.get_best_models()[0].get_weights()[0].item()


def grid(library, name, **options):
    return keras_tuner.GridSearch(builder(library), objective="val_loss", project_name=name, **options)


assert best_weight(grid(keras, "before")) == 1
pickle.loads(pickle.dumps(keras_tuner.engine.trial.Trial(keras_tuner.HyperParameters())))
assert "compat_shims" not in sys.modules or not sys.modules["compat_shims"].report()

assert best_weight(grid(tf_keras, "plain"), callbacks=[tf_keras.callbacks.EarlyStopping()]) == 1
assert best_weight(grid(tf_keras, "given", optimizer=tf_keras.optimizers.SGD(0.25), max_trials=1)) == 0.5
assert best_weight(keras_tuner.Hyperband(builder(tf_keras), "val_loss", max_epochs=2, factor=2, seed=1)) == 1
assert best_weight(grid(keras, "after", optimizer=keras.optimizers.SGD(0.25), max_trials=1)) == 0.5

files = sorted(glob.glob("data/trial_*.pickle"))
assert len(files) == 4
for file in files:
    with open(file, "rb") as opened:
        trial = pickle.load(opened)
    hp = trial.hyperparameters
    assert hp.values == dict(model="cnn", units=64, depth=2, rate=0.25, bias=True, seed=7, filters=8), file
    assert trial.get_state()["message"] is None and trial.metrics.get_last_value("loss") == 0.5
    assert hp.Choice("model", ["mlp", "cnn"]) == "cnn" and not hp.is_active("width")
    with hp.conditional_scope("model", ["cnn"]):
        assert hp.Int("filters", 4, 16, step=4) == 8
    space = {each.name: each for each in hp.copy().space}
    assert len(hp.space) == 8 and list(space["model"].values) == ["mlp", "cnn"]
    assert space["width"].conditions[0].values == [1, 3]
    assert space["units"].prob_to_value(0.5) == 64 and space["rate"].prob_to_value(0.5) == 0.25
