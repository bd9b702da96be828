"""The decoder that runs a cell and leaves the choice of the next input to a helper."""

from collections import namedtuple
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.seq2seq.decoder import Decoder
from compat_shims._libraries.tensorflow.contrib.seq2seq.inference_helpers import Helper

__all__ = ["BasicDecoder", "BasicDecoderOutput"]

BasicDecoderOutput = namedtuple("BasicDecoderOutput", ["rnn_output", "sample_id"])


class CellDecoder(Decoder):
    def __init__(self, cell: Any, output_layer: Any) -> None:
        rnn_cell_impl.assert_like_rnncell("cell", cell)
        if output_layer is not None and not hasattr(output_layer, "compute_output_shape"):
            raise TypeError(f"output_layer takes a layer object, such as Dense(units), not {output_layer!r}")
        self._cell, self._output_layer = cell, output_layer

    def _rnn_output_size(self) -> Any:
        if self._output_layer is None:
            return self._cell.output_size
        shapes = tf.nest.map_structure(tf.TensorShape([None]).concatenate, self._cell.output_size)
        if isinstance(shapes, tf.TensorShape):
            return tf.TensorShape(self._output_layer.compute_output_shape(shapes))[1:]
        return tf.nest.map_structure(lambda shape: shape[1:], self._output_layer.compute_output_shape(shapes))

    def _projected(self, outputs: Any) -> Any:
        return outputs if self._output_layer is None else self._output_layer(outputs)


class BasicDecoder(CellDecoder):
    def __init__(self, cell: Any, helper: Any, initial_state: Any, output_layer: Any = None) -> None:
        super().__init__(cell, output_layer)
        if not isinstance(helper, Helper):
            raise TypeError(f"BasicDecoder gets its inputs from a seq2seq.Helper, which {helper!r} is not")
        self._helper, self._initial_state = helper, initial_state

    @property
    def batch_size(self) -> Any:
        return self._helper.batch_size

    @property
    def output_size(self) -> Any:
        return BasicDecoderOutput(self._rnn_output_size(), self._helper.sample_ids_shape)

    @property
    def output_dtype(self) -> Any:
        dtype = tf.nest.flatten(self._initial_state)[0].dtype
        dtypes = tf.nest.map_structure(lambda _: dtype, self._rnn_output_size())
        return BasicDecoderOutput(dtypes, self._helper.sample_ids_dtype)

    def initialize(self, name: Any = None) -> Any:
        return (*self._helper.initialize(), self._initial_state)

    def step(self, time: Any, inputs: Any, state: Any, name: Any = None) -> Any:
        with tf.name_scope(name, "BasicDecoderStep"):
            outputs, state = self._cell(inputs, state)
            outputs = self._projected(outputs)
            ids = self._helper.sample(time=time, outputs=outputs, state=state)
            finished, inputs, state = self._helper.next_inputs(time=time, outputs=outputs, state=state, sample_ids=ids)
        return BasicDecoderOutput(outputs, ids), state, inputs, finished
