"""The metric that stands for a stateful layer."""

from typing import Any

import keras

from compat_shims._libraries.keras.shared.user_objects import override


class LayerMetric(keras.metrics.Metric):
    def __init__(self, layer: Any) -> None:
        super().__init__(name=layer.name)
        # Out of sight of the tracking, as its state is no weight of the model's.
        override(self, "layer", layer)
        self.latest = self.add_variable((), "zeros", name="latest")

    def update_state(self, y_true: Any, y_pred: Any, sample_weight: Any = None) -> None:
        self.latest.assign(keras.ops.mean(keras.ops.cast(self.layer(y_true, y_pred), self.dtype)))

    def result(self) -> Any:
        # A copy, since fit() reads the result only after the validation has reset the variable.
        return self.latest + 0

    def reset_state(self) -> None:
        super().reset_state()
        self.layer.reset_states()
