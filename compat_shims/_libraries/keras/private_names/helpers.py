"""Small private functions of Keras 2."""

from typing import Any, List

import keras
from keras.src.backend.common import global_state

from compat_shims._libraries.keras.optimizers.builtin import legacy_classes
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask

# The older classes had no such options.
_NEWER_OPTIONS = "weight_decay use_ema ema_momentum ema_overwrite_frequency".split()


def convert_to_legacy_optimizer(optimizer: Any) -> Any:
    if isinstance(optimizer, keras.optimizers.LossScaleOptimizer):
        return keras.optimizers.LossScaleOptimizer(
            convert_to_legacy_optimizer(optimizer.inner_optimizer),
            initial_scale=optimizer.initial_scale,
            dynamic_growth_steps=optimizer.dynamic_growth_steps,
        )
    try:
        legacy = getattr(legacy_classes, type(optimizer).__name__)
    except AttributeError:
        raise ValueError(f"compat_shims: there is no legacy optimizer for {type(optimizer).__name__}.") from None
    config = {key: value for key, value in optimizer.get_config().items() if key not in _NEWER_OPTIONS}
    rate = internals.learning_rate(optimizer)
    if isinstance(rate, keras.optimizers.schedules.LearningRateSchedule):
        config["learning_rate"] = rate
    return legacy(**config)


class _CallContext:
    """A view of the call of a layer that is in progress."""

    @property
    def in_call(self) -> bool:
        return global_state.get_global_attribute("current_call_ctx") is not None

    @property
    def training(self) -> Any:
        return getattr(global_state.get_global_attribute("current_call_ctx"), "training", None)


def call_context() -> _CallContext:
    return _CallContext()


def clone_metric(metric: Any) -> Any:
    return type(metric).from_config(metric.get_config()) if isinstance(metric, keras.Metric) else metric


def clone_metrics(metrics: Any) -> Any:
    return keras.tree.map_structure(clone_metric, metrics)


def get_mask(y_p: Any) -> Any:
    return get_keras_mask(y_p)


def validate_axis(axis: Any, input_shape: Any) -> List[int]:
    rank = len(input_shape)
    given = [axis] if isinstance(axis, int) else list(axis)
    axes = [each % rank for each in given if -rank <= each < rank]
    if len(set(axes)) != len(given):
        raise ValueError(f"axis={axis} has to name different axes of the shape {tuple(input_shape)}.")
    return axes
