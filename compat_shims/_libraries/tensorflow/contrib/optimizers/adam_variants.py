"""Nadam, lazy Adam and AdaMax. Dense steps use TensorFlow's kernels; a sparse step touches only its rows."""

from typing import Any, Dict, List

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import resource_variable_ops


class _Variant(tf.train.AdamOptimizer):
    def _apply_sparse(self, grad: Any, var: Any) -> Any:
        return self._step_rows(grad.values, var, grad.indices)

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any) -> Any:
        return self._step_rows(grad, var, indices)

    def _step_rows(self, grad: Any, var: Any, rows: Any) -> Any:
        raise NotImplementedError

    def _powers(self) -> Dict[str, Any]:
        return dict(zip(("beta1_power", "beta2_power"), self._get_beta_accumulators()))

    def _settings(self, var: Any) -> Dict[str, Any]:
        settings = {"lr": self._lr_t, "beta1": self._beta1_t, "beta2": self._beta2_t, "epsilon": self._epsilon_t}
        return {name: tf.cast(value, var.dtype.base_dtype) for name, value in {**settings, **self._powers()}.items()}

    def _run_kernel(self, kernel: str, grad: Any, var: Any, **options: Any) -> Any:
        state = {"var": var, "m": self.get_slot(var, "m"), "v": self.get_slot(var, "v")}
        options.update(self._settings(var), grad=grad, use_locking=self._use_locking)
        if resource_variable_ops.is_resource_variable(var):
            handles = {name: each.handle for name, each in state.items()}
            return getattr(tf.raw_ops, "Resource" + kernel)(**handles, **options)
        return getattr(tf.raw_ops, kernel)(**state, **options).op

    def _moment(self, var: Any, slot: str, rows: Any) -> Any:
        return tf.gather(self.get_slot(var, slot), rows)

    def _store(self, var: Any, rows: Any, m: Any, v: Any, step: Any) -> Any:
        locking = self._use_locking
        slots = [tf.scatter_update(self.get_slot(var, name), rows, each, locking) for name, each in zip("mv", (m, v))]
        return tf.group(tf.scatter_sub(var, rows, step, locking), *slots)


def _corrected_rate(at: Dict[str, Any]) -> Any:
    return at["lr"] * tf.sqrt(1 - at["beta2_power"]) / (1 - at["beta1_power"])


class LazyAdamOptimizer(_Variant):
    def _step_rows(self, grad: Any, var: Any, rows: Any) -> Any:
        at = self._settings(var)
        m = at["beta1"] * self._moment(var, "m", rows) + (1 - at["beta1"]) * grad
        v = at["beta2"] * self._moment(var, "v", rows) + (1 - at["beta2"]) * tf.square(grad)
        return self._store(var, rows, m, v, _corrected_rate(at) * m / (tf.sqrt(v) + at["epsilon"]))


class NadamOptimizer(_Variant):
    def _apply_dense(self, grad: Any, var: Any) -> Any:
        return self._run_kernel("ApplyAdam", grad, var, use_nesterov=True)

    _resource_apply_dense = _apply_dense

    def _step_rows(self, grad: Any, var: Any, rows: Any) -> Any:
        """The moments of every row fade, though only these rows move."""
        at = self._settings(var)
        slots = [(self.get_slot(var, "m"), at["beta1"]), (self.get_slot(var, "v"), at["beta2"])]
        faded = [tf.identity(slot.assign(slot * beta, self._use_locking)) for slot, beta in slots]
        faded_m, faded_v = (tf.gather(each, rows) for each in faded)
        fresh = (1 - at["beta1"]) * grad
        m, v = faded_m + fresh, faded_v + (1 - at["beta2"]) * tf.square(grad)
        step = _corrected_rate(at) * (fresh + at["beta1"] * m) / (tf.sqrt(v) + at["epsilon"])
        return self._store(var, rows, m, v, step)


class AdaMaxOptimizer(_Variant):
    def __init__(
        self,
        learning_rate: Any = 0.001,
        beta1: Any = 0.9,
        beta2: Any = 0.999,
        epsilon: Any = 1e-8,
        use_locking: bool = False,
        name: str = "AdaMax",
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, use_locking, name)

    def _create_slots(self, var_list: List[Any]) -> None:
        first = min(var_list, key=lambda var: var.name)
        self._power = self._create_non_slot_variable(self._beta1, "beta1_power", colocate_with=first)
        for var in var_list:
            for slot in "mv":
                self._zeros_slot(var, slot, self.get_name())

    def _powers(self) -> Dict[str, Any]:
        return {"beta1_power": self._power}

    def _apply_dense(self, grad: Any, var: Any) -> Any:
        return self._run_kernel("ApplyAdaMax", grad, var)

    _resource_apply_dense = _apply_dense

    def _step_rows(self, grad: Any, var: Any, rows: Any) -> Any:
        at = self._settings(var)
        m = at["beta1"] * self._moment(var, "m", rows) + (1 - at["beta1"]) * grad
        v = tf.maximum(at["beta2"] * self._moment(var, "v", rows), tf.abs(grad))
        return self._store(var, rows, m, v, at["lr"] / (1 - at["beta1_power"]) * m / (v + at["epsilon"]))

    def _finish(self, update_ops: List[Any], name_scope: str) -> Any:
        with tf.control_dependencies(update_ops):
            advanced = self._power.assign(self._power * self._beta1_t, use_locking=self._use_locking)
        return tf.group(*update_ops, advanced, name=name_scope)
