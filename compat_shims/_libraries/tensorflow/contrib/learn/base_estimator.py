"""contrib.learn's Estimator, which has `fit`, on top of `tf.estimator`'s."""

import inspect
from typing import Any, Dict, List, Optional

import numpy as np
import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.learn.array_input import input_function
from compat_shims._libraries.tensorflow.contrib.learn.specs import MetricSpec, ModeKeys, ModelFnOps
from compat_shims._libraries.tensorflow.contrib.refusals import refuse_unless
from compat_shims.toolkit import require, resolve

require("tensorflow_estimator", "tensorflow-estimator==2.15.0")
core = resolve("tf.compat.v1.estimator")


def RunConfig(
    master: Any = None,
    num_cores: int = 0,
    log_device_placement: bool = False,
    gpu_memory_fraction: float = 1,
    *,
    evaluation_master: str = "",
    session_config: Any = None,
    **shared: Any,
) -> Any:
    refuse_unless(master=not master, evaluation_master=not evaluation_master)
    session_config = session_config or tf.ConfigProto(
        allow_soft_placement=True,
        log_device_placement=log_device_placement,
        inter_op_parallelism_threads=num_cores,
        intra_op_parallelism_threads=num_cores,
        gpu_options=tf.GPUOptions(per_process_gpu_memory_fraction=gpu_memory_fraction % 1),
    )
    return core.RunConfig(session_config=session_config, **shared)


class Estimator:
    def __init__(
        self,
        model_fn: Any = None,
        model_dir: Optional[str] = None,
        config: Any = None,
        params: Any = None,
        feature_engineering_fn: Any = None,
    ) -> None:
        self.params = params
        self._model_fn = model_fn
        self._feature_engineering_fn = feature_engineering_fn
        self._extra_metrics: Dict[Any, Any] = {}
        self._core = core.Estimator(self._spec, model_dir, config)
        self.model_dir, self.config = self._core.model_dir, self._core.config

    def fit(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        steps: Optional[int] = None,
        batch_size: Optional[int] = None,
        monitors: Any = None,
        max_steps: Optional[int] = None,
    ) -> "Estimator":
        self._core.train(input_function(x, y, input_fn, batch_size, training=True), monitors, steps, max_steps)
        return self

    def partial_fit(self, x: Any = None, y: Any = None, input_fn: Any = None, steps: int = 1, **more: Any) -> Any:
        return self.fit(x, y, input_fn, steps, **more)

    def evaluate(
        self,
        x: Any = None,
        y: Any = None,
        input_fn: Any = None,
        feed_fn: Any = None,
        batch_size: Optional[int] = None,
        steps: Optional[int] = None,
        metrics: Any = None,
        name: Optional[str] = None,
        checkpoint_path: Optional[str] = None,
        hooks: Any = None,
    ) -> Dict[str, Any]:
        self._extra_metrics = metrics or {}
        hooks = [*(hooks or ()), *([tf.train.FeedFnHook(feed_fn)] if feed_fn else ())]
        inputs = input_function(x, y, input_fn, batch_size, training=False)
        return self._core.evaluate(inputs, steps, hooks, checkpoint_path, name)

    def predict(
        self,
        x: Any = None,
        input_fn: Any = None,
        batch_size: Optional[int] = None,
        outputs: Optional[List[str]] = None,
        as_iterable: bool = True,
    ) -> Any:
        """Whole, it is all of `x`, or one batch of `input_fn`."""
        inputs = input_function(x, None, input_fn, batch_size, training=False)
        if as_iterable:
            return self._core.predict(inputs, outputs)
        batches = self._core.predict(inputs, outputs, yield_single_examples=False)
        taken = [next(batches)] if x is None else list(batches)
        batches.close()
        return tf.nest.map_structure(lambda *parts: np.concatenate(parts), *taken)

    def get_variable_names(self) -> List[str]:
        return self._core.get_variable_names()

    def get_variable_value(self, name: str) -> Any:
        return self._core.get_variable_value(name)

    def _spec(self, features: Any, labels: Any, mode: str, config: Any) -> Any:
        if self._feature_engineering_fn:
            features, labels = self._feature_engineering_fn(features, labels)
        offered = {"mode": mode, "params": self.params, "config": config, "model_dir": config.model_dir}
        wanted = inspect.signature(self._model_fn).parameters
        ops = self._model_fn(features, labels, **{name: offered[name] for name in offered if name in wanted})
        if not hasattr(ops, "train_op"):
            ops = ModelFnOps(mode, *ops)
        metrics = dict(ops.eval_metric_ops or {})
        for name, metric in self._extra_metrics.items() if mode == ModeKeys.EVAL else ():
            if isinstance(metric, MetricSpec):
                metrics[name] = metric.create_metric_ops(features, labels, ops.predictions)
            elif isinstance(name, tuple):
                metrics[name[0]] = metric(ops.predictions[name[1]], labels)
            else:
                metrics[name] = metric(ops.predictions, labels)
        shared = {name: getattr(ops, name) for name in ("training_chief_hooks", "training_hooks", "scaffold")}
        return core.EstimatorSpec(mode, ops.predictions, ops.loss, ops.train_op, metrics, **shared)


class SKCompat:
    def __init__(self, estimator: Estimator) -> None:
        self._estimator = estimator

    def fit(
        self, x: Any, y: Any, batch_size: int = 128, steps: Any = None, max_steps: Any = None, monitors: Any = None
    ) -> "SKCompat":
        self._estimator.fit(x, y, None, steps, batch_size, monitors, max_steps)
        return self

    def score(
        self, x: Any, y: Any, batch_size: int = 128, steps: Any = None, metrics: Any = None, name: Any = None
    ) -> Dict[str, Any]:
        return self._estimator.evaluate(x, y, batch_size=batch_size, steps=steps, metrics=metrics, name=name)

    def predict(self, x: Any, batch_size: int = 128, outputs: Optional[List[str]] = None) -> Any:
        return Estimator.predict(self._estimator, x, None, batch_size, outputs, as_iterable=False)
