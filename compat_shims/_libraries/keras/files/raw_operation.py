"""The layer in which TensorFlow 1.14 to 2.3 saved an op that was applied straight to a Keras tensor."""

import inspect
from typing import Any, Dict, Optional, Set

import keras
import tensorflow as tf
from google.protobuf import json_format
from tensorflow.python.framework import op_def_registry

# A saved file names the op, so only plain arithmetic is accepted.
_HARMLESS = frozenset(
    "Abs Add AddN AddV2 ArgMax BatchMatMul BatchMatMulV2 BiasAdd Cast ClipByValue ConcatV2 Cos DepthToSpace Einsum "
    "Elu Equal Erf Exp ExpandDims Fill Floor FloorDiv GatherNd GatherV2 Greater GreaterEqual Identity LeakyRelu Less "
    "LessEqual Log LogSoftmax MatMul Max Maximum Mean Min Minimum MirrorPad Mul Neg NotEqual OnesLike Pack Pad PadV2 "
    "Pow Prod RandomStandardNormal Range RealDiv Relu Relu6 Reshape ResizeBilinear ResizeNearestNeighbor ReverseV2 "
    "Round Rsqrt Select SelectV2 Shape Sigmoid Sign Sin Slice Softmax Softplus SpaceToDepth Split SplitV Sqrt Square "
    "SquaredDifference Squeeze StopGradient StridedSlice Sub Sum Tanh Tile Transpose Unpack ZerosLike".split()
)


class RawOperation(keras.layers.Layer):
    def __init__(self, node_def: Dict[str, Any], constants: Optional[Dict[Any, Any]] = None, **kwargs: Any) -> None:
        super().__init__(**{**kwargs, "autocast": False})
        node = json_format.ParseDict(node_def, tf.compat.v1.NodeDef())
        if node.op not in _HARMLESS:
            raise ValueError(f"The layer {self.name!r} runs the op {node.op}, which is not known to be harmless.")
        self.__dict__.update(node=node, saved={"node_def": node_def, "constants": constants or {}})

    def call(self, inputs: Any) -> Any:
        values = list(keras.tree.flatten(inputs))
        for index, constant in sorted((int(key), value) for key, value in self.saved["constants"].items()):
            values.insert(index, constant)
        definition, attributes = op_def_registry.get(self.node.op), self.node.attr
        keywords = {}
        inferred: Set[str] = set()
        function = getattr(tf.raw_ops, self.node.op)
        # The function has the op's inputs first, but not always under their names.
        for spec, name in zip(definition.input_arg, inspect.signature(function).parameters):
            dtype = tf.as_dtype(attributes[spec.type_attr].type if spec.type_attr else spec.type)
            count = attributes[spec.number_attr].i if spec.number_attr else 1
            tensors = [
                tf.cast(value, dtype) if tf.is_tensor(value) else tf.constant(value, dtype) for value in values[:count]
            ]
            keywords[name] = tensors if spec.number_attr else tensors[0]
            values = values[count:]
            inferred.update((spec.type_attr, spec.number_attr))
        for spec in definition.attr:
            if spec.name not in inferred and spec.name in attributes:
                value = attributes[spec.name]
                field = value.WhichOneof("value")
                keywords[spec.name] = list(value.list.i) if field == "list" else getattr(value, field)
        return function(**keywords)

    def get_config(self) -> Dict[str, Any]:
        return {**super().get_config(), **self.saved}
