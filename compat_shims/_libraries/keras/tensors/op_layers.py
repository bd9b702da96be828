"""Layers that stand for one TensorFlow operation in a functional model."""

import inspect
import re
from functools import reduce
from typing import Any, Dict, List, Optional

import keras
import tensorflow as tf
from keras.src.legacy import backend as legacy_backend
from keras.src.saving import serialization_lib
from keras.src.utils.naming import uniquify
from tensorflow.python.util.tf_export import get_canonical_name_for_symbol

from compat_shims._libraries.keras.shared import backend_operations
from compat_shims._libraries.keras.tensors import evaluation, op_arguments
from compat_shims._libraries.keras.tensors.op_arguments import Template

_BACKEND = "keras.backend."
# What a saved file may call in safe mode.
_ARITHMETIC = re.compile(
    r"(compat\.v1\.)?((math|nn|linalg|signal|image|__operators__|random)\.(?!set_|decode|encode)[a-z]\w*|"
    r"(broadcast_to|cast|clip_by_norm|clip_by_value|concat|convert_to_tensor|einsum|expand_dims|eye|fill|gather|"
    r"gather_nd|identity|norm|one_hot|ones|ones_like|pad|range|rank|repeat|reshape|reverse|roll|shape|size|slice|sort|"
    r"split|squeeze|stack|stop_gradient|strided_slice|tensordot|tile|transpose|unstack|where|zeros|zeros_like|"
    r"boolean_mask|sequence_mask|argsort|floor_div))"
)


def apply(function: Any, *args: Any, **kwargs: Any) -> Any:
    """The result of a function that was given Keras tensors."""
    if evaluation.is_in_loss():
        args, kwargs = op_arguments.plain_variables(evaluation.concrete((args, kwargs)))
        return function(*args, **kwargs)
    return TFOpLambda(function)(*args, **kwargs)


class TFOpLambda(keras.layers.Layer):
    """Its first call takes the operation's own arguments. From then on it takes a list of the tensors among them."""

    def __init__(self, function: Any, name: Optional[str] = None, **kwargs: Any) -> None:
        symbol = function if isinstance(function, str) else _symbol_of(function)
        name = name or uniquify("tf." + (symbol or function.__name__.strip("<>_")))
        super().__init__(name=name, autocast=False, **kwargs)
        self.symbol = symbol
        self.function = _function_at(function) if isinstance(function, str) else function
        self.template: Optional[Template] = None
        self.supports_masking = True

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.template is not None:
            return super().__call__(*args, **kwargs)
        # An operation's name must be unique in a graph, and a layer can be called many times.
        kwargs.pop("name", None)
        self.template = Template(self._prepared((args, kwargs)))
        return super().__call__(op_arguments.symbolic_in(self._prepared((args, kwargs))))

    def _prepared(self, given: Any) -> Any:
        return given

    def call(self, tensors: Any) -> Any:
        assert self.template is not None
        args, kwargs = self.template.filled(list(tensors) if isinstance(tensors, (list, tuple)) else [tensors])
        return self.function(*args, **kwargs)

    def compute_mask(self, inputs: Any, previous_mask: Any) -> None:
        """A mask ends here, as it did in Keras 2."""

    def compute_output_spec(self, tensors: Any) -> Any:
        """Sizes that come from tf.shape() are worked out again, so that TensorFlow can see which are constant."""
        tensors = op_arguments.symbolic_in(tensors)
        sources = _sources(tensors)

        def run(*placeholders: Any) -> Any:
            return self.call(evaluation.evaluate(tensors, zip(sources, placeholders)))

        return keras.src.backend.compute_output_spec(run, *sources)

    def get_config(self) -> Dict[str, Any]:
        if not self.symbol or self.template is None:
            raise ValueError(f"compat_shims: {self.name} is no public TensorFlow operation, so it cannot be saved.")
        return {"name": self.name, "function": self.symbol, "arguments": op_arguments.to_json(self.template.value)}

    @classmethod
    def if_harmless(cls, config: Dict[str, Any]) -> "TFOpLambda":
        name = config["function"]
        if not _ARITHMETIC.fullmatch(name) and serialization_lib.in_safe_mode() is not False:
            raise ValueError(
                f"The layer {config['name']!r} calls tf.{name}, which is not known to be harmless. "
                "If you trust the file, pass `safe_mode=False`."
            )
        return cls(function=name, name=config["name"])

    @classmethod
    def from_config(cls, config: Dict[str, Any]) -> Any:
        is_known = _is_backend_function(config["function"])
        layer = cls(config["function"], name=config["name"]) if is_known else cls.if_harmless(config)
        if "arguments" in config:
            layer.template = Template(op_arguments.from_json(config["arguments"]))
        return layer


class SlicingOpLambda(TFOpLambda):
    """In a file from Keras 2, its slices are dictionaries."""

    def _prepared(self, given: Any) -> Any:
        if isinstance(given, dict) and set(given) == {"start", "stop", "step"}:
            return slice(given["start"], given["stop"], given["step"])
        if isinstance(given, dict):
            return {key: self._prepared(value) for key, value in given.items()}
        return type(given)(map(self._prepared, given)) if type(given) in (list, tuple) else given


def _is_backend_function(symbol: str) -> bool:
    return symbol.startswith(_BACKEND) and symbol[len(_BACKEND) :] in _backend_functions()


def _backend_functions() -> Dict[str, Any]:
    return {
        name: value
        for module in (legacy_backend, backend_operations)
        for name, value in vars(module).items()
        if getattr(inspect.unwrap(value), "__globals__", None) is vars(module)
    }


def _symbol_of(function: Any) -> Optional[str]:
    name: str = function.__name__
    if _backend_functions().get(name) is function:
        return _BACKEND + name
    return get_canonical_name_for_symbol(function, add_prefix_to_v1_names=True)


def _function_at(symbol: str) -> Any:
    if _is_backend_function(symbol):
        return _backend_functions()[symbol[len(_BACKEND) :]]
    return reduce(getattr, symbol.split("."), tf)


def _sources(tensors: List[Any]) -> List[Any]:
    """The tensors themselves, but for each size, what it was computed from."""
    found: Dict[int, Any] = {}
    pending = list(tensors)
    while pending:
        tensor = pending.pop()
        node = evaluation.node_of(tensor)
        is_size = len(tensor.shape) <= 1 and None not in tensor.shape and tensor.dtype in ("int32", "int64")
        is_layer = node and isinstance(node.operation, keras.Layer) and not isinstance(node.operation, TFOpLambda)
        if node and is_size and not is_layer:
            pending.extend(node.input_tensors)
        else:
            found[id(tensor)] = tensor
    return list(found.values())
