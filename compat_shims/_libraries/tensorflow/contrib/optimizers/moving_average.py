"""An optimizer that keeps a running average of what it trains, and can save the averages under the variables' names."""

from typing import Any, Dict, Optional

import tensorflow.compat.v1 as tf
from tensorflow.python.training.saving import saveable_object_util


class MovingAverageOptimizer(tf.train.Optimizer):
    def __init__(
        self, opt: Any, average_decay: Any = 0.9999, num_updates: Any = None, sequential_update: bool = True
    ) -> None:
        super().__init__(False, "MovingAverage")
        self._optimizer = opt
        self._ema = tf.train.ExponentialMovingAverage(average_decay, num_updates)
        self._sequential_update = sequential_update
        self._partners: Dict[str, Any] = {}

    def compute_gradients(self, *args: Any, **kwargs: Any) -> Any:
        return self._optimizer.compute_gradients(*args, **kwargs)

    def apply_gradients(self, grads_and_vars: Any, global_step: Any = None, name: Optional[str] = None) -> Any:
        pairs = list(grads_and_vars)
        step = self._optimizer.apply_gradients(pairs, global_step=global_step, name=name)
        trained = [var for grad, var in pairs if grad is not None]
        with tf.control_dependencies([step] if self._sequential_update else []):
            averaging = self._ema.apply(trained)
        for var in trained:
            average = self._ema.average(var)
            self._partners.update({var.op.name: average, average.op.name: var})
        return tf.group(step, averaging, name="train_with_avg")

    def swapping_saver(self, var_list: Any = None, name: str = "swapping_saver", **kwargs: Any) -> Any:
        if not self._partners:
            raise RuntimeError("call minimize or apply_gradients before swapping_saver")
        named = tf.global_variables() if var_list is None else var_list
        if not isinstance(named, dict):
            named = saveable_object_util.op_list_to_dict(named, convert_variable_to_tensor=False)
        saved = {var.op.name for var in tf.nest.flatten(named)}

        def swapped(var: Any) -> Any:
            partner = self._partners.get(var.op.name, var)
            if partner.op.name not in saved:
                raise ValueError(f"{var.op.name} cannot be saved without {partner.op.name}, which it swaps with")
            return partner

        return tf.train.Saver(tf.nest.map_structure(swapped, named), name=name, **kwargs)
