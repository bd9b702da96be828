"""The plain values of contrib.learn, which need no estimator package."""

import inspect
from typing import Any, Dict, NamedTuple, Optional


class ModeKeys:
    TRAIN = "train"
    EVAL = "eval"
    INFER = "infer"

    @classmethod
    def validate(cls, key: str) -> None:
        if key not in (cls.TRAIN, cls.EVAL, cls.INFER):
            raise ValueError(f"{key!r} is not a mode")


class ModelFnOps(NamedTuple):
    mode: Any
    predictions: Any = None
    loss: Any = None
    train_op: Any = None
    eval_metric_ops: Any = None
    output_alternatives: Any = None
    training_chief_hooks: Any = None
    training_hooks: Any = None
    scaffold: Any = None


class MetricSpec:
    """A metric function, and where in the model's dictionaries its arguments are."""

    def __init__(
        self,
        metric_fn: Any,
        prediction_key: Optional[str] = None,
        label_key: Optional[str] = None,
        weight_key: Optional[str] = None,
    ) -> None:
        self.metric_fn = metric_fn
        self.prediction_key = prediction_key
        self.label_key = label_key
        self.weight_key = weight_key

    def create_metric_ops(self, inputs: Dict[str, Any], labels: Any, predictions: Any) -> Any:
        given = {
            ("predictions", "prediction", "logits", "logit"): _part(predictions, self.prediction_key),
            ("labels", "label", "targets", "target"): _part(labels, self.label_key),
        }
        if self.weight_key:
            given["weights", "weight"] = inputs[self.weight_key]  # type: ignore[index]
        parameters = inspect.signature(self.metric_fn).parameters
        keywords = {name: value for names, value in given.items() for name in names if name in parameters}
        if len(keywords) != len(given):
            raise ValueError("a metric function must name its arguments predictions, labels and, if used, weights")
        return self.metric_fn(**keywords)


def _part(values: Any, key: Optional[str]) -> Any:
    if key is not None:
        return values[key]
    if isinstance(values, dict) and len(values) > 1:
        raise ValueError(f"a MetricSpec needs a key to choose among {sorted(values)}")
    return next(iter(values.values())) if isinstance(values, dict) else values
