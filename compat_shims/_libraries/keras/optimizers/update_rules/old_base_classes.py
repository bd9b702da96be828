"""Keras 3 optimizers that run an update rule written for an older base class."""

from typing import Any, Dict, Optional

import keras

from compat_shims._libraries.keras.optimizers.learning_rate.rate_and_decay import set_decay
from compat_shims._libraries.keras.optimizers.state.slots import plain_variable
from compat_shims._libraries.keras.optimizers.update_rules.described_steps import DescribedSteps
from compat_shims._libraries.keras.optimizers.update_rules.gradient_methods import get_gradients
from compat_shims._libraries.keras.optimizers.update_rules.slot_hooks import SlotHooks
from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.user_objects import is_number, override


class _OldBase(keras.optimizers.Optimizer):
    def __init__(self, name: Optional[str] = None, **kwargs: Any) -> None:
        rate, decay = kwargs.pop("lr", None), kwargs.pop("decay", 0.0)
        super().__init__(learning_rate=float(rate or 0), name=name, **kwargs)
        override(self, "_initial_decay", decay)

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


class SlotOptimizer(SlotHooks, _OldBase):
    """The base class of tf.keras before 2.11."""

    def __init__(self, name: str, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        if self._initial_decay:
            set_decay(self, self._initial_decay)

    def get_config(self) -> Dict[str, Any]:
        return {"name": self.name, **super().get_config()}


class UpdatesOptimizer(DescribedSteps, _OldBase):
    """The base class of standalone Keras."""

    clipnorm: Optional[float]

    def __init__(self, name: Optional[str] = None, **kwargs: Any) -> None:
        super().__init__(name, **kwargs)
        override(self, "updates", [])
        override(self, "weights", [])
        if self.clipnorm and age.current().is_standalone_before("2.4", "The norm that clipnorm= limits"):
            self.clipnorm, self.global_clipnorm = None, self.clipnorm

    def __setattr__(self, name: str, value: Any) -> None:
        """Keras 3 would take the model's weights in a list of updates for the optimizer's own."""
        if isinstance(value, list) and "weights" in vars(self) and not name.startswith("_"):
            override(self, name, value)
        else:
            super().__setattr__(name, value)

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
