"""Convolutions whose kernel differs at each position, with the weight layout that Keras 2 had by default."""

from itertools import product
from typing import Any, Dict, Tuple

import keras
import numpy as np
from keras import ops

from compat_shims._libraries.keras.shared import age

_PARTS = {
    "kernel_initializer": (keras.initializers, "glorot_uniform"),
    "bias_initializer": (keras.initializers, "zeros"),
    "kernel_regularizer": (keras.regularizers, None),
    "bias_regularizer": (keras.regularizers, None),
    "kernel_constraint": (keras.constraints, None),
    "bias_constraint": (keras.constraints, None),
}


class _LocallyConnected(keras.layers.Layer):
    rank = 0

    def __init__(
        self,
        filters: int,
        kernel_size: Any,
        strides: Any = 1,
        padding: str = "valid",
        data_format: Any = None,
        activation: Any = None,
        use_bias: bool = True,
        implementation: int = 1,
        **kwargs: Any,
    ) -> None:
        parts = {name: module.get(kwargs.pop(name, default)) for name, (module, default) in _PARTS.items()}
        super().__init__(**kwargs)
        if padding.lower() != "valid" or implementation != 1:
            raise ValueError(f"compat_shims: {type(self).__name__} supports only padding='valid' and implementation=1.")
        self.__dict__.update(parts)
        self.filters = filters
        self.kernel_size = (kernel_size,) * self.rank if isinstance(kernel_size, int) else tuple(kernel_size)
        self.strides = (strides,) * self.rank if isinstance(strides, int) else tuple(strides)
        self.data_format = data_format or keras.config.image_data_format()
        if self.rank == 1 and age.current().is_standalone_before("2.4"):
            # Standalone Keras took the argument, and did not use it.
            self.data_format = "channels_last"
        self.activation = keras.activations.get(activation)
        self.use_bias = use_bias
        self.input_spec = keras.InputSpec(ndim=self.rank + 2)

    def build(self, input_shape: Tuple[int, ...]) -> None:
        is_first = self.data_format == "channels_first"
        sample = np.arange(np.prod(input_shape[1:])).reshape(input_shape[1:])
        lengths = sample.shape[1:] if is_first else sample.shape[:-1]
        starts = [range(0, n - size + 1, step) for n, size, step in zip(lengths, self.kernel_size, self.strides)]
        windows = [[slice(at, at + size) for at, size in zip(corner, self.kernel_size)] for corner in product(*starts)]
        # For each output position, where its inputs lie in a flattened sample.
        self.patches = np.stack([sample[(..., *each) if is_first else tuple(each)].ravel() for each in windows])
        self.positions = tuple(map(len, starts))
        self.kernel = self._weight("kernel", (*self.patches.shape, self.filters))
        self.bias = self._weight("bias", (*self.positions, self.filters)) if self.use_bias else None

    def _weight(self, name: str, shape: Tuple[int, ...]) -> Any:
        parts = {part: getattr(self, f"{name}_{part}") for part in ("initializer", "regularizer", "constraint")}
        return self.add_weight(name=name, shape=shape, **parts)

    def call(self, inputs: Any) -> Any:
        patches = ops.take(ops.reshape(inputs, (-1, int(np.prod(inputs.shape[1:])))), self.patches, axis=1)
        outputs = ops.reshape(ops.einsum("bpi,pif->bpf", patches, self.kernel), (-1, *self.positions, self.filters))
        if self.data_format == "channels_first":
            outputs = ops.moveaxis(outputs, -1, 1)
        if self.use_bias:
            # Keras 2 reshaped the bias for channels first, and did not transpose it.
            outputs = outputs + ops.reshape(self.bias, outputs.shape[1:])
        return self.activation(outputs)

    def get_config(self) -> Dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("filters", "kernel_size", "strides", "data_format", "use_bias")}
        parts = {name: module.serialize(getattr(self, name)) for name, (module, _) in _PARTS.items()}
        return {**super().get_config(), **plain, **parts, "activation": keras.activations.serialize(self.activation)}


class LocallyConnected1D(_LocallyConnected):
    rank = 1


class LocallyConnected2D(_LocallyConnected):
    rank = 2

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        has_sides = len(args) == 3 and all(isinstance(each, int) for each in args)
        if has_sides and not {"padding", "data_format"} & {*kwargs}:
            # Standalone Keras went on reading Keras 1's two sides of the kernel.
            if age.current().is_standalone_before("2.4", "The meaning of a convolution's third positional argument"):
                args = (args[0], args[1:])
        super().__init__(*args, **kwargs)
