# stack: today tf215
# reference: tf23
# fails: No module named 'tensorflow.keras.layers.experimental'
# needs: keras-tuner==1.0.2 tabulate==0.8.10 terminaltables==3.1.10 colorama==0.4.5 tqdm==4.64.1
"""keras-tuner 1.0.2's own tuners search, score and restore on today's libraries."""
import numpy as np
from kerastuner.tuners import BayesianOptimization, Hyperband
from tensorflow import keras

x = np.array([[1.0], [-1.0]], "float32")


def build(hp):
    model = keras.Sequential([keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=(1,))])
    model.compile(keras.optimizers.SGD(hp.Float("rate", 0.05, 0.25)), "mse", metrics=["mae"])
    return model


for tuner in (
    BayesianOptimization(build, "val_mae", max_trials=3, num_initial_points=2, project_name="bayesian"),
    Hyperband(build, "val_mae", max_epochs=1, project_name="hyperband"),
):
    tuner.search(x, 4 * x, validation_data=(x, 4 * x), verbose=0)
    best = tuner.oracle.get_best_trials()[0]
    rate = max(trial.hyperparameters["rate"] for trial in tuner.oracle.trials.values())
    np.testing.assert_allclose(best.score, 4 - 8 * rate, rtol=1e-5)
    np.testing.assert_allclose(tuner.get_best_models()[0].get_weights()[0], [[8 * rate]], rtol=1e-5)
