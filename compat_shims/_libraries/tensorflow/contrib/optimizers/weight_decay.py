"""Weight decay that is applied before each step, and is not scaled by the learning rate."""

from typing import Any, Optional, Set

import tensorflow.compat.v1 as tf

_Base: Any = object


class DecoupledWeightDecayExtension(_Base):
    """A mixin that goes before the optimizer among the bases."""

    def __init__(self, weight_decay: Any, *args: Any, **kwargs: Any) -> None:
        self._weight_decay = weight_decay
        self._decayed: Set[int] = set()
        super().__init__(*args, **kwargs)

    def minimize(self, *args: Any, decay_var_list: Any = None, **kwargs: Any) -> Any:
        """As in TensorFlow 1, the list counts only when given to `apply_gradients`: here every variable decays."""
        return super().minimize(*args, **kwargs)

    def apply_gradients(
        self, grads_and_vars: Any, global_step: Any = None, name: Optional[str] = None, decay_var_list: Any = None
    ) -> Any:
        self._decayed = set(map(id, decay_var_list or ()))
        return super().apply_gradients(grads_and_vars, global_step=global_step, name=name)

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        with self._after_decay(grad, var):
            return super()._apply_dense(grad, var)

    def _resource_apply_dense(self, grad: Any, var: Any) -> Any:
        with self._after_decay(grad, var):
            return super()._resource_apply_dense(grad, var)

    def _apply_sparse(self, grad: Any, var: Any) -> Any:
        with self._after_decay(grad.values, var, grad.indices):
            return super()._apply_sparse(grad, var)

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        with self._after_decay(grad, var, indices):
            return super()._resource_apply_sparse(grad, var, indices)

    def _after_decay(self, grad: Any, var: Any, rows: Any = None) -> Any:
        if self._decayed and id(var) not in self._decayed:
            return tf.control_dependencies([])
        rate = self._weight_decay() if callable(self._weight_decay) else self._weight_decay
        # Unless it waits, the decay races with the gradient's own read of the variable.
        with tf.control_dependencies([grad]):
            if rows is None:
                decay = tf.assign_sub(var, rate * var, self._use_locking)
            else:
                decay = tf.scatter_sub(var, rows, rate * tf.gather(var, rows), self._use_locking)
        return tf.control_dependencies([decay])


def extend_with_decoupled_weight_decay(base_optimizer: type) -> type:
    return type("OptimizerWithDecoupledWeightDecay", (DecoupledWeightDecayExtension, base_optimizer), {})


class AdamWOptimizer(DecoupledWeightDecayExtension, tf.train.AdamOptimizer):
    def __init__(
        self,
        weight_decay: Any,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "AdamW",
    ) -> None:
        super().__init__(weight_decay, learning_rate, beta1, beta2, epsilon, use_locking, name)


class MomentumWOptimizer(DecoupledWeightDecayExtension, tf.train.MomentumOptimizer):
    def __init__(
        self,
        weight_decay: Any,
        learning_rate: Any,
        momentum: Any,
        use_locking: bool = False,
        name: str = "MomentumW",
        use_nesterov: bool = False,
    ) -> None:
        super().__init__(weight_decay, learning_rate, momentum, use_locking, name, use_nesterov)
