"""Adam with decoupled weight decay."""

import re
from typing import Any, Dict, List, Optional, Sequence

import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

leave_unconverted()


class AdamW(tf.keras.optimizers.Adam):
    def __init__(
        self,
        learning_rate: Any = 0.001,
        weight_decay: float = 0.004,
        beta_1: float = 0.9,
        beta_2: float = 0.999,
        epsilon: float = 1e-7,
        amsgrad: bool = False,
        name: str = "AdamW",
        **kwargs: Any,
    ) -> None:
        super().__init__(learning_rate, beta_1, beta_2, epsilon, amsgrad, name, **kwargs)
        self.weight_decay = weight_decay
        self._exempt: List[Any] = []
        self._exempt_names: List[str] = []

    def exclude_from_weight_decay(
        self, var_list: Optional[Sequence[Any]] = None, var_names: Optional[Sequence[str]] = None
    ) -> None:
        self._exempt, self._exempt_names = [id(each) for each in var_list or ()], list(var_names or ())

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), "weight_decay": self.weight_decay}

    def _resource_apply_dense(self, grad: Any, var: Any, apply_state: Any = None) -> Any:
        with tf.control_dependencies(self._shrink(var)):
            return super()._resource_apply_dense(grad, var, *filter(None, [apply_state]))

    def _resource_apply_sparse(self, grad: Any, var: Any, indices: Any, apply_state: Any = None) -> Any:
        with tf.control_dependencies(self._shrink(var)):
            return super()._resource_apply_sparse(grad, var, indices, *filter(None, [apply_state]))

    def _shrink(self, var: Any) -> List[Any]:
        if id(var) in self._exempt or any(re.search(name, var.name) for name in self._exempt_names):
            return []
        return [var.assign_sub(var * self.weight_decay * self._decayed_lr(var.dtype.base_dtype))]


tf.keras.utils.get_custom_objects().setdefault("AdamW", AdamW)
