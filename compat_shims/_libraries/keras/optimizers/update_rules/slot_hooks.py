"""The hooks through which tf.keras took a step before 2.11: `_create_slots`, `_resource_apply_dense` and their kin.

Subclasses define them, call their base's, and call those of an optimizer that they wrap.
"""

import inspect
from functools import lru_cache, partial
from typing import Any, Dict, List

import keras
import tensorflow as tf

from compat_shims._libraries.keras.optimizers.learning_rate.rate_and_decay import initial_decay
from compat_shims._libraries.keras.optimizers.state import slots as built_in
from compat_shims._libraries.keras.optimizers.update_rules.gradient_methods import as_result
from compat_shims._libraries.keras.optimizers.update_rules.hyperparameters import Hyperparameters
from compat_shims._libraries.keras.optimizers.update_rules.own_rules import OwnRule, as_named_before, save_with
from compat_shims._libraries.keras.shared import internals


class SlotHooks(Hyperparameters, OwnRule):
    _use_locking = True

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(value, keras.optimizers.Optimizer) and not isinstance(value, OwnRule):
            cls: type = type(value)
            value.__class__ = _with_hooks(cls)
        super().__setattr__(name, value)

    @property
    def iterations(self) -> Any:
        return built_in.plain_variable(internals.iterations(self))

    @iterations.setter
    def iterations(self, variable: Any) -> None:
        internals.iterations.override(self, variable)

    @property
    def _slots(self) -> Dict[Any, Any]:
        return vars(self).setdefault("added_slots", {})

    @property
    def _weights(self) -> List[Any]:
        inherited = [slot.value for kind in built_in.slots(self).values() for slot in kind if slot is not None]
        return [self.iterations, *inherited, *self._slots.values()]

    weights = _weights

    def add_slot(self: Any, var: Any, slot_name: str, initializer: Any = "zeros", shape: Any = None) -> Any:
        key = (internals.var_key(self)(var), slot_name)
        if key not in self._slots:
            shape = var.shape if shape is None else shape
            if not isinstance(initializer, str) and not callable(initializer):
                with tf.init_scope():
                    start = tf.convert_to_tensor(initializer).numpy()
                shape, initializer = start.shape, keras.initializers.Constant(start)
            name = f"{slot_name}_{len(self._slots)}"
            self._slots[key] = self.add_variable(shape, initializer, var.dtype, name=name).value
        return self._slots[key]

    def get_slot(self, var: Any, slot_name: str) -> Any:
        key = (internals.var_key(self)(var), slot_name)
        return self._slots[key] if key in self._slots else built_in.get_slot(self, var, slot_name).value

    def get_slot_names(self) -> List[str]:
        return list(dict.fromkeys([*built_in.slots(self), *(name for _, name in self._slots)]))

    def build(self: Any, variables: Any) -> None:
        super().build(variables)  # type: ignore[misc]
        with tf.init_scope():
            self._create_slots(list(map(as_named_before, variables)))
            for inner in [each for each in vars(self).values() if isinstance(each, keras.optimizers.Optimizer)]:
                save_with(self, inner.variables)

    def _create_slots(self, var_list: Any) -> None:
        """A rule without state has none to make."""

    def _prepare(self, var_list: Any) -> Any:
        state: Dict[Any, Any] = {(each.device, each.dtype.base_dtype): {} for each in var_list}
        for device, dtype in list(state):
            self._prepare_local(device, dtype, state)
        return state

    def _prepare_local(self, var_device: Any, var_dtype: Any, apply_state: Any) -> None:
        if "learning_rate" in self._hyper:
            apply_state[var_device, var_dtype]["lr_t"] = self._decayed_lr(var_dtype)

    def _fallback_apply_state(self, var_device: Any, var_dtype: Any) -> Any:
        state: Dict[Any, Any] = {(var_device, var_dtype): {}}
        self._prepare_local(var_device, var_dtype, state)
        return state[var_device, var_dtype]

    def apply_gradients(
        self, grads_and_vars: Any, name: Any = None, experimental_aggregate_gradients: bool = True
    ) -> Any:
        if not experimental_aggregate_gradients and tf.distribute.get_strategy().num_replicas_in_sync > 1:
            raise ValueError("compat_shims: Keras 3 always sums gradients over the replicas. Pass them in unsummed.")
        super().apply_gradients(grads_and_vars)  # type: ignore[misc]
        return as_result(self.iterations)

    def _backend_apply_gradients(self, gradients: Any, variables: Any) -> None:
        variables = list(map(built_in.plain_variable, variables))
        replica = tf.distribute.get_replica_context()
        gradients = internals.clip_gradients(self)(replica.all_reduce("SUM", gradients) if replica else gradients)
        update = partial(self._update_one, self._prepare(variables))

        def update_all(strategy: Any, pairs: Any) -> None:
            for gradient, variable in pairs:
                strategy.extended.update(variable, update, args=(gradient,), group=False)

        pairs = list(zip(gradients, variables))
        tf.__internal__.distribute.interim.maybe_merge_call(update_all, tf.distribute.get_strategy(), pairs)

    def _update_one(self: Any, state: Any, variable: Any, gradient: Any) -> None:
        if isinstance(gradient, tf.IndexedSlices):
            options = {"apply_state": state} if "apply_state" in self._sparse_apply_args else {}
            self._resource_apply_sparse_duplicate_indices(gradient.values, variable, gradient.indices, **options)
        else:
            options = {"apply_state": state} if "apply_state" in self._dense_apply_args else {}
            self._resource_apply_dense(gradient, variable, **options)

    _dense_apply_args = property(lambda self: inspect.getfullargspec(self._resource_apply_dense).args)
    _sparse_apply_args = property(lambda self: inspect.getfullargspec(self._resource_apply_sparse).args)

    def _resource_apply_dense(self, grad: Any, var: Any, apply_state: Any = None) -> Any:
        raise NotImplementedError(f"{type(self).__name__} has no rule for dense gradients.")

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any, apply_state: Any = None) -> Any:
        raise NotImplementedError(f"{type(self).__name__} has no rule for sparse gradients, such as an embedding's.")

    def _resource_apply_sparse_duplicate_indices(self, grad: Any, var: Any, indices: Any, **options: Any) -> Any:
        rows, positions = tf.unique(indices)
        summed = tf.math.unsorted_segment_sum(grad, positions, tf.size(rows))
        return self._resource_apply_sparse(summed, var, rows, **options)

    def _resource_scatter_add(self, x: Any, i: Any, v: Any) -> Any:
        return tf.identity(x.scatter_add(tf.IndexedSlices(v, i)))

    def _resource_scatter_update(self, x: Any, i: Any, v: Any) -> Any:
        return tf.identity(x.scatter_update(tf.IndexedSlices(v, i)))


class BuiltInHooks(SlotHooks):
    """Each hook does its part of what one of Keras's own optimizers does in `build` and `update_step`."""

    _initial_decay = initial_decay

    def _create_slots(self: Any, var_list: Any) -> None:
        built_in.build_for(self, var_list)

    def _prepare(self, var_list: Any) -> Any:
        if isinstance(self, keras.optimizers.Nadam):
            # A step over no variables only advances the product of its momenta.
            internals.backend_update_step(self)([], [], 0.0)
        return super()._prepare(var_list)

    def _prepare_local(self: Any, var_device: Any, var_dtype: Any, apply_state: Any) -> None:
        local = apply_state[var_device, var_dtype]
        local["lr_t"] = self._decayed_lr(var_dtype)
        if isinstance(self, keras.optimizers.Adam):
            for name in ("beta_1", "beta_2"):
                beta = local[name + "_t"] = self._get_hyper(name, var_dtype)
                local[f"one_minus_{name}_t"] = 1 - beta
                local[name + "_power"] = beta ** tf.cast(self.iterations + 1, var_dtype)
            local["lr"] = local["lr_t"] * tf.sqrt(1 - local["beta_2_power"]) / (1 - local["beta_1_power"])
            local["epsilon"] = tf.cast(self.epsilon, var_dtype)

    def _resource_apply_dense(self, grad: Any, var: Any, apply_state: Any = None) -> Any:
        return self._by_formula(grad, var, apply_state)

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any, apply_state: Any = None) -> Any:
        return self._by_formula(tf.IndexedSlices(grad, indices, tf.shape(var)), var, apply_state)

    def _resource_apply_sparse_duplicate_indices(self: Any, grad: Any, var: Any, indices: Any, **options: Any) -> Any:
        if isinstance(self, keras.optimizers.SGD) and not any(each is not None for each in self.momentums):
            # It had no need to add up the rows, and so never reached a subclass's hook.
            return BuiltInHooks._resource_apply_sparse(self, grad, var, indices, **options)
        return super()._resource_apply_sparse_duplicate_indices(grad, var, indices, **options)

    def _by_formula(self: Any, gradient: Any, variable: Any, state: Any) -> Any:
        place = (variable.device, variable.dtype.base_dtype)
        local = (state or {}).get(place) or self._fallback_apply_state(*place)
        rate = local["lr_t"]
        if isinstance(self, keras.optimizers.Adam):
            # Adam read its rate with the bias correction in it, and a subclass may have changed that one.
            rate = local["lr"] * (1 - local["beta_1_power"]) / tf.sqrt(1 - local["beta_2_power"])
        self.update_step(gradient, variable, rate)
        return tf.no_op()


@lru_cache(maxsize=None)
def _with_hooks(cls: type) -> type:
    """It keeps its name and module, so that a saved model names the class itself."""
    bases = (BuiltInHooks, cls)
    return type(cls.__name__, bases, {"__module__": cls.__module__})
