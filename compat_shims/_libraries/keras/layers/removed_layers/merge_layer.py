"""Keras 1's one layer for every way of combining tensors."""

import inspect
from functools import reduce
from typing import Any, Dict

import keras
from keras import ops

from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import NotApplicable, resolve

_ELEMENTWISE = {"sum": ops.add, "ave": ops.add, "mul": ops.multiply, "max": ops.maximum}


class Merge(keras.layers.Layer):
    """Given `layers`, it merges their outputs, and can be the first layer of a Sequential model."""

    def __init__(
        self,
        layers: Any = None,
        mode: Any = "sum",
        concat_axis: int = -1,
        dot_axes: Any = -1,
        output_shape: Any = None,
        output_mask: Any = None,
        arguments: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        if not callable(mode) and mode not in (*_ELEMENTWISE, "concat", "dot", "cos"):
            raise ValueError(f"Invalid merge mode: {mode!r}")
        self.__dict__.update(mode=mode, concat_axis=concat_axis, dot_axes=dot_axes, arguments=arguments or {})
        self.__dict__.update(declared_shape=output_shape, declared_mask=output_mask)
        if layers:
            self.branches = list(layers)
            graphs = [internals.functional.get(layer) or layer for layer in layers]
            inputs = {id(tensor): tensor for graph in graphs for tensor in keras.tree.flatten(graph.input)}
            self.__dict__["branch_inputs"] = list(inputs.values())
            self([graph.output for graph in graphs])

    def build(self, input_shape: Any) -> None:
        """It has no weights of its own."""

    def call(self, inputs: Any, mask: Any = None) -> Any:
        if callable(self.mode):
            masks = {"mask": mask} if "mask" in inspect.signature(self.mode).parameters else {}
            return self.mode(inputs, **self.arguments, **masks)
        if self.mode == "concat":
            return ops.concatenate(inputs, self.concat_axis)
        if self.mode in ("dot", "cos"):
            return self._product(*inputs)
        merged = reduce(_ELEMENTWISE[self.mode], inputs)
        return merged / len(inputs) if self.mode == "ave" else merged

    def _product(self, left: Any, right: Any) -> Any:
        from keras.src.layers.merging.dot import batch_dot

        axes = [self.dot_axes] * 2 if isinstance(self.dot_axes, int) else self.dot_axes
        axes = [axis % len(tensor.shape) for axis, tensor in zip(axes, (left, right))]
        product = batch_dot(left, right, axes)
        if self.mode == "dot":
            return product
        norms = ops.sqrt(batch_dot(left, left, axes) * batch_dot(right, right, axes))
        return ops.expand_dims(product / ops.maximum(norms, keras.config.epsilon()), 1)

    def compute_mask(self, inputs: Any, mask: Any = None) -> Any:
        masks = [each for each in mask or () if each is not None]
        if not masks or self.mode in ("dot", "cos"):
            return None
        if callable(self.mode):
            return self.declared_mask(mask) if callable(self.declared_mask) else self.declared_mask
        if self.mode == "concat":
            return keras.layers.Concatenate(self.concat_axis).compute_mask(inputs, mask)
        return reduce(ops.logical_and, masks)

    def get_config(self) -> Dict[str, Any]:
        own = {name: getattr(self, name) for name in ("mode", "concat_axis", "dot_axes", "arguments")}
        return {**super().get_config(), **own}

    @classmethod
    def from_config(cls, config: Dict[str, Any]) -> Any:
        if config.get("mode_type", "raw") != "raw":
            raise ValueError("compat_shims: a saved Merge layer with a function as its mode cannot be loaded.")
        plain = {key: value for key, value in config.items() if not key.endswith("_type")}
        return cls(**{**plain, "layers": keras.saving.deserialize_keras_object(plain.get("layers"))})


class _MergeFunction:
    """The name was Keras 1's function, and then Keras 2's module of merging layers."""

    def __call__(self, inputs: Any, mode: Any = "sum", *args: Any, **kwargs: Any) -> Any:
        return Merge(None, mode, *args, **kwargs)(inputs)

    def __getattr__(self, name: str) -> Any:
        try:
            return resolve("keras.layers." + name) if not name.startswith("__") else object.__getattribute__(self, name)
        except NotApplicable:
            raise AttributeError(f"keras.layers.merge has no attribute {name!r}") from None


merge = _MergeFunction()
