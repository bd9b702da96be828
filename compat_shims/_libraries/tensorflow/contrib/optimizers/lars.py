"""Layer-wise adaptive rate scaling: momentum, on a gradient sized in proportion to its variable."""

from typing import Any, Optional, Sequence, Tuple

import tensorflow.compat.v1 as tf


class LARSOptimizer(tf.train.MomentumOptimizer):
    """Sparse gradients get plain momentum."""

    def __init__(
        self,
        learning_rate: Any,
        momentum: float = 0.9,
        weight_decay: float = 0.0001,
        eeta: float = 0.001,
        epsilon: float = 0.0,
        name: str = "LARSOptimizer",
        skip_list: Optional[Sequence[str]] = None,
        use_nesterov: bool = False,
    ) -> None:
        if momentum < 0 or weight_decay < 0:
            raise ValueError("momentum and weight_decay cannot be negative")
        super().__init__(learning_rate, momentum, name=name, use_nesterov=use_nesterov)
        self._weight_decay = weight_decay
        self._eeta = eeta
        self._epsilon = epsilon
        self._skip_list = skip_list or ()

    def compute_lr(self, grad: Any, var: Any) -> Tuple[Any, Any]:
        rate = tf.cast(self._learning_rate_tensor, grad.dtype)
        if any(word in var.name for word in self._skip_list):
            return rate, grad
        size, slope = tf.norm(var), tf.norm(grad)
        trust = self._eeta * size / (slope + self._weight_decay * size + self._epsilon)
        return rate * tf.where((size > 0) & (slope > 0), trust, tf.ones_like(trust)), grad + self._weight_decay * var

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        return self._step(tf.raw_ops.ApplyMomentum, grad, var, lambda variable: variable).op

    def _resource_apply_dense(self, grad: Any, var: Any) -> Any:
        return self._step(tf.raw_ops.ResourceApplyMomentum, grad, var, lambda variable: variable.handle)

    def _step(self, kernel: Any, grad: Any, var: Any, reach: Any) -> Any:
        rate, grad = self.compute_lr(grad, var)
        return kernel(
            var=reach(var),
            accum=reach(self.get_slot(var, "momentum")),
            lr=tf.ones_like(rate),
            grad=rate * grad,
            momentum=tf.cast(self._momentum_tensor, grad.dtype),
            use_nesterov=self._use_nesterov,
        )
