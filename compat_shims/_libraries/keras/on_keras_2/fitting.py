"""`fit`, `evaluate` and `predict` as they were before TensorFlow 2.2 rewrote them."""

from typing import Any, Dict

from compat_shims._libraries.keras.shared.training_era import end_of_old_fit, era_of
from compat_shims._libraries.keras.training.fit import array_steps, callback_logs, class_weights
from compat_shims._libraries.keras.training.fit.arguments import EVALUATE, FIT, PREDICT, WORKERS, plain_arguments
from compat_shims.toolkit import Call, name_positionals


def fit(call: Call) -> Any:
    if _may_be_early(call):
        name_positionals(call, FIT)
        plain_arguments(call, "steps_per_epoch", "validation_steps")
        class_weights.drop_inert_class_weight(call)
        class_weights.as_sample_weights(call)
        given = call.kwargs.get("callbacks")
        callback_logs.add_callbacks(call, era_of(call), _running_means)
        if call.kwargs.get("callbacks") is not given:
            call.kwargs["callbacks"].insert(0, _LateNames())
        array_steps.for_fit(call)
        array_steps.validate_in_training_batches(call)
    return call.proceed()


def evaluate(call: Call) -> Any:
    # The validation inside fit() asks for a dict, and has had its steps seen to.
    if _may_be_early(call) and not call.kwargs.get("return_dict"):
        name_positionals(call, (*EVALUATE, *WORKERS, "return_dict"))
        array_steps.for_evaluate(call)
    return call.proceed()


def predict(call: Call) -> Any:
    if _may_be_early(call):
        name_positionals(call, PREDICT)
        array_steps.for_predict(call)
    return call.proceed()


def _may_be_early(call: Call) -> bool:
    era = era_of(call)
    return era.is_old() and not era.follows(end_of_old_fit(era))


def _running_means(model: Any, with_metrics: bool) -> Dict[str, Any]:
    metrics = model.compiled_metrics.metrics if with_metrics else []
    return {each.name: each for each in (*model.compiled_loss.metrics, *metrics)}


class _LateNames(callback_logs.Helper):
    """Keras 2 makes a model's metrics in its first step."""

    def on_train_batch_end(self, batch: int, logs: Any = None) -> None:
        if not self.params["metrics"]:
            callback_logs.list_metrics(self.params, self.model)
