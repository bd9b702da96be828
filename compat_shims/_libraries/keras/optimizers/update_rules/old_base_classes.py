"""Keras 3 optimizers that run an update rule written for an older base class."""

from typing import Any, Dict, List, Optional, Set, Tuple

import keras
import tensorflow as tf

from compat_shims._libraries.keras.optimizers.learning_rate.rate_and_decay import decayed_lr, set_decay
from compat_shims._libraries.keras.optimizers.state.slots import plain_variable
from compat_shims._libraries.keras.optimizers.update_rules.gradient_methods import get_gradients
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.user_objects import is_number, override
from compat_shims.toolkit import Refusal


class _OldBase(keras.optimizers.Optimizer):
    def __init__(self, name: Optional[str] = None, **kwargs: Any) -> None:
        rate, decay = kwargs.pop("lr", None), kwargs.pop("decay", 0.0)
        super().__init__(learning_rate=float(rate or 0), name=name, **kwargs)
        override(self, "_initial_decay", decay)
        override(self, "_use_locking", True)

    def get_config(self) -> Dict[str, Any]:
        limits = {name: getattr(self, name) for name in ("clipnorm", "clipvalue", "global_clipnorm")}
        return {name: limit for name, limit in limits.items() if limit is not None}


class TFOptimizer(_OldBase):
    """Trains with an optimizer from `tf.compat.v1.train`."""

    def __init__(self, optimizer: Any, iterations: Any = None) -> None:
        super().__init__()
        override(self, "optimizer", optimizer)

    def _backend_update_step(self, gradients: Any, variables: Any, learning_rate: Any) -> None:
        self.optimizer.apply_gradients(zip(gradients, map(plain_variable, variables)))


class SlotOptimizer(_OldBase):
    """The base class of tf.keras before 2.11: hyperparameters, slots and `_resource_apply_dense`."""

    def __init__(self, name: str, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        override(self, "_hyper", {})
        override(self, "_slots", {})
        if self._initial_decay:
            set_decay(self, self._initial_decay)

    def __setattr__(self, name: str, value: Any) -> None:
        if name in vars(self).get("_hyper", ()):
            self._set_hyper(name, value)
        else:
            super().__setattr__(name, value)

    def _set_hyper(self, name: str, value: Any) -> None:
        if name == "learning_rate":
            keras.optimizers.Optimizer.learning_rate.fset(self, value)
            value = internals.learning_rate(self)
        elif is_number(value) and hasattr(self._hyper.get(name), "assign"):
            value = self._hyper[name].assign(value, read_value=False) or self._hyper[name]
        elif is_number(value):
            value = tf.Variable(float(value), trainable=False, name=name)
        self._hyper[name] = value
        override(self, "lr" if name == "learning_rate" else name, value)

    def _get_hyper(self, name: str, dtype: Any = None) -> Any:
        value = self._hyper[name]
        if isinstance(value, keras.optimizers.schedules.LearningRateSchedule):
            return value
        value = value() if callable(value) else plain_variable(value)
        return value if dtype is None else tf.cast(value, dtype)

    def _serialize_hyperparameter(self, name: str) -> Any:
        value = self._get_hyper(name)
        if isinstance(value, keras.optimizers.schedules.LearningRateSchedule):
            return keras.optimizers.schedules.serialize(value)
        return value.numpy().item() if hasattr(value, "numpy") else value

    _decayed_lr = decayed_lr

    def add_slot(self, var: Any, slot_name: str, initializer: Any = "zeros", shape: Any = None) -> Any:
        key = (internals.var_key(self)(var), slot_name)
        if key not in self._slots:
            if not isinstance(initializer, str) and not callable(initializer):
                with tf.init_scope():
                    initializer = keras.initializers.Constant(tf.convert_to_tensor(initializer).numpy())
            shape = var.shape if shape is None else shape
            self._slots[key] = self.add_variable(shape, initializer, var.dtype, name=slot_name).value
        return self._slots[key]

    def get_slot(self, var: Any, slot_name: str) -> Any:
        return self._slots[internals.var_key(self)(var), slot_name]

    def get_slot_names(self) -> List[str]:
        return list(dict.fromkeys(name for _, name in self._slots))

    def get_config(self) -> Dict[str, Any]:
        return {"name": self.name, **super().get_config()}

    def build(self, variables: Any) -> None:
        super().build(variables)
        with tf.init_scope():
            self._create_slots([plain_variable(each) for each in variables])

    def _create_slots(self, var_list: Any) -> None:
        """A rule without state has none to make."""

    def _prepare_local(self, var_device: Any, var_dtype: Any, apply_state: Any) -> None:
        if "learning_rate" in self._hyper:
            apply_state[var_device, var_dtype]["lr_t"] = self._decayed_lr(var_dtype)

    def _fallback_apply_state(self, var_device: Any, var_dtype: Any) -> Any:
        state: Dict[Any, Any] = {(var_device, var_dtype): {}}
        self._prepare_local(var_device, var_dtype, state)
        return state[var_device, var_dtype]

    def update_step(self, gradient: Any, variable: Any, learning_rate: Any) -> None:
        hook, arguments = self._resource_apply_dense, [gradient, variable]
        if isinstance(gradient, tf.IndexedSlices):
            rows, positions = tf.unique(gradient.indices)
            summed = tf.math.unsorted_segment_sum(gradient.values, positions, tf.size(rows))
            hook, arguments = self._resource_apply_sparse, [summed, variable, rows]
        if "apply_state" in hook.__code__.co_varnames[: hook.__code__.co_argcount]:
            place = (variable.device, variable.dtype.base_dtype)
            arguments.append({place: self._fallback_apply_state(*place)})
        hook(*arguments)


class UpdatesOptimizer(_OldBase):
    """The base class of standalone Keras, whose `get_updates` describes one step as a graph."""

    def __init__(self, name: Optional[str] = None, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        override(self, "updates", [])
        override(self, "_steps", {})
        override(self, "_made", [])

    def _keep(name: str) -> Any:
        """The subclass makes these variables itself, where Keras 3 has properties."""

        def read(self: Any) -> Any:
            own = vars(self).get(name, vars(self).get("lr") if name == "learning_rate" else None)
            return getattr(keras.optimizers.Optimizer, name).fget(self) if own is None else own

        def write(self: Any, value: Any) -> None:
            if is_number(value) and name == "learning_rate" and self.built:
                read(self).assign(value)
            else:
                override(self, name, value)

        return property(read, write)

    iterations = _keep("iterations")
    learning_rate = _keep("learning_rate")
    get_gradients = get_gradients

    def _backend_update_step(self, gradients: Any, variables: Any, learning_rate: Any) -> None:
        key = tuple(map(internals.var_key(self), variables))
        if key not in self._steps:
            with tf.init_scope():
                self._steps[key] = self._trace([plain_variable(each) for each in variables])
        self._steps[key](*map(tf.convert_to_tensor, gradients))

    def _trace(self, variables: List[Any]) -> Any:
        updates: List[Any] = []

        def keep(create: Any, **options: Any) -> Any:
            self._made.append(create(**dict(options, name=f"state_{len(self._made)}")))
            return self._made[-1]

        def describe(*gradients: Any) -> None:
            # A stand-in loss, whose gradients are the ones that the model computed.
            loss = tf.add_n([tf.reduce_sum(gradient * each) for gradient, each in zip(gradients, variables)])
            with tf.variable_creator_scope(keep):
                updates.extend(map(_as_operation, self.get_updates(loss=loss, params=variables)))

        step = tf.compat.v1.wrap_function(describe, [tf.TensorSpec(each.shape, each.dtype) for each in variables])
        _read_before_writing(step.graph.get_operations())
        return step.prune(step.inputs[: len(variables)], updates)


def _as_operation(update: Any) -> Any:
    if isinstance(update, tuple):
        variable, value = update
        if isinstance(value, tf.__internal__.EagerTensor):
            raise Refusal(
                "compat_shims: this optimizer's get_updates() returns an update whose value was computed beforehand. "
                "Keras 2 computed it again at every step, which Keras 3 cannot. Apply that update in a callback."
            )
        update = plain_variable(variable).assign(value)
    return getattr(update, "op", update)


def _read_before_writing(operations: List[Any]) -> None:
    """A graph has no order, but these rules count on each variable having its value from before the step."""
    writes: Tuple[Any, ...] = tuple(each for each in operations if each.type.startswith("Assign"))
    later: Set[Any] = set(writes)
    for operation in operations:
        if not later.isdisjoint([*(tensor.op for tensor in operation.inputs), *operation.control_inputs]):
            later.add(operation)
    reads = [each for each in operations if each.type == "ReadVariableOp" and each not in later]
    for write in writes:
        write._add_control_inputs(reads)
