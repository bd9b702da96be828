"""The named settings of tf.keras's optimizers before 2.11, which are attributes as well."""

from typing import Any, Dict

import keras
import tensorflow as tf

from compat_shims._libraries.keras.optimizers.learning_rate.rate_and_decay import decayed_lr
from compat_shims._libraries.keras.optimizers.state.slots import plain_variable
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.user_objects import is_number, override

_Schedule = keras.optimizers.schedules.LearningRateSchedule


class Hyperparameters:
    built: bool
    _decayed_lr = decayed_lr

    @property
    def _hyper(self) -> Dict[str, Any]:
        return vars(self).setdefault("hyperparameters", {})

    def __setattr__(self, name: str, value: Any) -> None:
        if name in self._hyper:
            self._set_hyper(name, value)
        else:
            super().__setattr__(name, value)

    def _create_hypers(self) -> None:
        """Here each has its variable as soon as it is set."""

    def _set_hyper(self, name: str, value: Any) -> None:
        held: Any = self._hyper.get(name, vars(self).get(name))
        if name == "learning_rate":
            keras.optimizers.Optimizer.learning_rate.fset(self, value)
            value = internals.learning_rate(self)
        elif is_number(value) and hasattr(held, "assign") and (self.built or "float" in str(held.dtype)):
            held.assign(value)
            value = held
        elif is_number(value):
            value = tf.Variable(value, trainable=False, name=name)
        self._hyper[name] = value
        override(self, "lr" if name == "learning_rate" else name, value)

    def _get_hyper(self, name: str, dtype: Any = None) -> Any:
        """A built-in optimizer has only the attribute."""
        if name == "learning_rate":
            value = internals.learning_rate(self)
        else:
            value = self._hyper[name] if name in self._hyper else getattr(self, name)
        if isinstance(value, _Schedule):
            return value
        value = value() if callable(value) else plain_variable(value)
        return value if dtype is None else tf.cast(value, dtype)

    def _serialize_hyperparameter(self, name: str) -> Any:
        value = self._get_hyper(name)
        if isinstance(value, _Schedule):
            return keras.optimizers.schedules.serialize(value)
        return value.numpy().item() if hasattr(value, "numpy") else value
