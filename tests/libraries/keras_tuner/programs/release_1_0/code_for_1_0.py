# stack: today tf215
# reference: tf23
# fails: No module named 'keras_tuner.engine.logger'
"""Tuners and oracles written for keras-tuner 1.0 find the same scores and weights on 1.4."""
import kerastuner as kt
import kerastuner.engine.logger
import numpy as np
from kerastuner.engine import tuner_utils
from kerastuner.engine.multi_execution_tuner import MultiExecutionTuner
from kerastuner.tuners.hyperband import HyperbandOracle
from kerastuner.tuners.randomsearch import RandomSearch
from tensorflow import keras

x = np.array([[1.0], [-1.0]], "float32")


def build(hp):
    model = keras.Sequential([keras.layers.Dense(1, use_bias=False, kernel_initializer="zeros", input_shape=(1,))])
    model.compile(keras.optimizers.SGD(hp.Choice("rate", [0.1, 0.25])), "mse")
    return model


def assert_found(tuner, scores, weight):
    np.testing.assert_allclose([trial.score for trial in tuner.oracle.get_best_trials(2)], scores, rtol=1e-5)
    np.testing.assert_allclose(tuner.get_best_models()[0].get_weights()[0], [[weight]], rtol=1e-5)


class Events(kerastuner.engine.logger.Logger):
    def __init__(self):
        self.seen = []

    def register_tuner(self, tuner_state):
        self.seen.append("tuner")

    def register_trial(self, trial_id, trial_state):
        self.seen.append("begin")

    def report_trial_state(self, trial_id, trial_state):
        self.seen.append("end")

    def exit(self):
        self.seen.append("exit")


def override_returns_nothing_and_takes_packed_arguments():
    class Twice(RandomSearch):
        def run_trial(self, trial, *args, **kwargs):
            super().run_trial(trial, *args, batch_size=1, **kwargs)

        def _build_and_fit_model(self, trial, fit_args, fit_kwargs):
            fit_kwargs["validation_data"] = fit_args
            return super()._build_and_fit_model(trial, fit_args, fit_kwargs)

    events = Events()
    tuner = Twice(build, "val_loss", 2, seed=1, project_name="twice", logger=events)
    tuner.search(x, 4 * x, verbose=0)
    assert_found(tuner, [1.0, 2.56 ** 2], 3.0)
    assert events.seen == ["tuner", "begin", "end", "begin", "end", "exit"], events.seen


class InTurn(kt.Oracle):
    ended = ()

    def _populate_space(self, trial_id):
        return {"status": "RUNNING", "values": {"rate": [0.1, 0.25][len(self.trials)]}}

    def _score_trial(self, trial):
        super()._score_trial(trial)
        trial.score += 100

    def end_trial(self, trial_id, status="COMPLETED"):
        self.ended += (status,)
        super().end_trial(trial_id, status)


def own_loop_reports_each_epoch_to_an_old_oracle():
    class Loop(kt.Tuner):
        def run_trial(self, trial):
            model = self.hypermodel.build(trial.hyperparameters)
            for epoch in range(3):
                model.train_on_batch(x, 4 * x)
                distance = abs(model.get_weights()[0].item() - 3)
                self.on_epoch_end(trial, model, epoch, logs={"distance": distance})
            assert self.oracle.update_trial(trial.trial_id, {"distance": 9.0}, step=3) == "RUNNING"

    tuner = Loop(InTurn(kt.Objective("distance", "min"), max_trials=2), build, project_name="loop")
    tuner.search()
    assert_found(tuner, [100.0, 101.048], 3.0)
    assert tuner.oracle.ended == ("COMPLETED", "COMPLETED")


def own_fit_gets_the_tuners_loss():
    class Fit(kt.Tuner):
        def run_trial(self, trial):
            model = self.hypermodel.build(trial.hyperparameters)
            model.fit(x, 4 * x, epochs=2, callbacks=[tuner_utils.TunerCallback(self, trial)], verbose=0)

    oracle = kt.oracles.RandomSearch("loss", max_trials=2, seed=1)
    tuner = Fit(oracle, build, loss="mae", metrics=["mse"], project_name="fit")
    tuner.search()
    assert_found(tuner, [3.75, 3.9], 0.5)


assert kt.oracles.Hyperband is HyperbandOracle and issubclass(RandomSearch, MultiExecutionTuner)
assert issubclass(kt.tuners.Sklearn, kt.engine.base_tuner.BaseTuner)
override_returns_nothing_and_takes_packed_arguments()
own_loop_reports_each_epoch_to_an_old_oracle()
own_fit_gets_the_tuners_loss()
