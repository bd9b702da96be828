"""`tf.contrib.estimator`: heads that average their loss, and wrappers for optimizers and estimators."""

from typing import Any, Optional

import tensorflow.compat.v1 as tf

from compat_shims.toolkit import resolve

_MEAN = tf.losses.Reduction.SUM_OVER_BATCH_SIZE


def binary_classification_head(
    weight_column: Any = None,
    thresholds: Any = None,
    label_vocabulary: Any = None,
    loss_reduction: str = _MEAN,
    loss_fn: Any = None,
    name: Optional[str] = None,
) -> Any:
    arguments = dict(locals())
    return _heads()._binary_logistic_head_with_sigmoid_cross_entropy_loss(**arguments)


def multi_class_head(
    n_classes: int,
    weight_column: Any = None,
    label_vocabulary: Any = None,
    loss_reduction: str = _MEAN,
    loss_fn: Any = None,
    name: Optional[str] = None,
) -> Any:
    arguments = dict(locals())
    return _heads()._multi_class_head_with_softmax_cross_entropy_loss(**arguments)


def regression_head(
    weight_column: Any = None,
    label_dimension: int = 1,
    loss_reduction: str = _MEAN,
    loss_fn: Any = None,
    inverse_link_fn: Any = None,
    name: Optional[str] = None,
) -> Any:
    arguments = dict(locals())
    return _heads()._regression_head(**arguments)


def clip_gradients_by_norm(optimizer: Any, clip_norm: Any) -> Any:
    return _Clipping(optimizer, clip_norm)


def forward_features(estimator: Any, keys: Any = None) -> Any:
    """An estimator whose predictions also hold some of the features, by default all."""

    def model_fn(features: Any, labels: Any, mode: str, config: Any) -> Any:
        spec = estimator.model_fn(features, labels, mode, config)
        predictions = dict(spec.predictions)
        for key in [keys] if isinstance(keys, str) else keys or features:
            if key in predictions:
                raise ValueError(f"there is already a prediction named {key!r}")
            predictions[key] = tf.convert_to_tensor(features[key])
        outputs = dict(spec.export_outputs or {})
        kind = resolve("tf.compat.v1.estimator.export.PredictOutput")
        for key in ("predict", "serving_default"):
            if isinstance(outputs.get(key), kind):
                outputs[key] = kind(predictions)
        return spec._replace(predictions=predictions, export_outputs=outputs or None)

    return resolve("tf.compat.v1.estimator.Estimator")(model_fn, estimator.model_dir, estimator.config)


def replicate_model_fn(model_fn: Any, loss_reduction: Any = None, devices: Any = None) -> Any:
    """With one tower there is nothing to split or reduce."""
    if len(devices or tf.config.get_visible_devices("GPU")) > 1:
        raise NotImplementedError(
            "compat_shims: replicate_model_fn is supplied for one device only. For more, put a "
            "tf.distribute.MirroredStrategy in the estimator's RunConfig."
        )
    return model_fn


def TowerOptimizer(optimizer_or_optimizer_fn: Any) -> Any:
    return optimizer_or_optimizer_fn() if callable(optimizer_or_optimizer_fn) else optimizer_or_optimizer_fn


class _Clipping(tf.train.Optimizer):
    def __init__(self, optimizer: Any, clip_norm: Any) -> None:
        super().__init__(False, "ClipByNorm" + optimizer.get_name())
        self._inner = optimizer
        self._clip_norm = clip_norm

    def compute_gradients(self, *args: Any, **kwargs: Any) -> Any:
        return self._inner.compute_gradients(*args, **kwargs)

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Optional[str] = None) -> Any:
        gradients, variables = zip(*grads_and_vars)
        clipped, _ = tf.clip_by_global_norm(gradients, self._clip_norm)
        return self._inner.apply_gradients(list(zip(clipped, variables)), global_step, name)

    def get_slot(self, var: Any, name: str) -> Any:
        return self._inner.get_slot(var, name)

    def get_slot_names(self) -> Any:
        return self._inner.get_slot_names()

    def variables(self) -> Any:
        return self._inner.variables()


def _heads() -> Any:
    return resolve("tf.python.estimator.canned.head")
