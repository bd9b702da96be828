# stack: today tf215
# reference: today
# fails: never
"""A subclass written for keras-tuner 1.4 keeps its own hooks and results."""
import keras_tuner


class Square(keras_tuner.GridSearch):
    def run_trial(self, trial):
        self.on_epoch_end(trial, None, 0, logs={"default_objective": -5.0})
        return (trial.hyperparameters.Int("x", 0, 3) - 2) ** 2


tuner = Square(project_name="square")
tuner.search()
best = tuner.oracle.get_best_trials()[0]
assert (best.hyperparameters["x"], best.score) == (2, 0)
assert tuner.oracle.update_trial(best.trial_id, {"default_objective": 0.0}) is best
assert not hasattr(keras_tuner.oracles, "RandomSearch")
