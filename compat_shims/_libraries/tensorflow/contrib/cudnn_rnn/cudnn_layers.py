"""The cuDNN layers in plain ops. Their variables are the tensors that the real layers wrote to checkpoints."""

from typing import Any, List

import tensorflow.compat.v1 as tf
from tensorflow.python.layers import base
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.cudnn_rnn.compatible_cells import (
    CudnnCompatibleGRUCell,
    CudnnCompatibleLSTMCell,
)
from compat_shims._libraries.tensorflow.contrib.rnn.bases import ZEROS, LSTMStateTuple
from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size, size_of
from compat_shims.toolkit import Refusal


class _CudnnRNN(base.Layer):
    built: bool
    rnn_mode = ""
    _STATE_PARTS = 1

    def __init__(
        self,
        num_layers: int,
        num_units: int,
        input_mode: str = "linear_input",
        direction: str = "unidirectional",
        dropout: float = 0.0,
        seed: Any = None,
        dtype: Any = tf.float32,
        kernel_initializer: Any = None,
        bias_initializer: Any = None,
        name: Any = None,
    ) -> None:
        super().__init__(dtype=dtype, name=name)
        if direction not in ("unidirectional", "bidirectional"):
            raise ValueError(f"direction is 'unidirectional' or 'bidirectional', not {direction!r}")
        if input_mode != "linear_input":
            raise Refusal(f"compat_shims: the cuDNN layers are supplied for 'linear_input' only, not {input_mode!r}.")
        self.num_layers, self.num_units, self.input_mode, self.direction = num_layers, num_units, input_mode, direction
        self.num_dirs = 2 if direction == "bidirectional" else 1
        self._dropout, self._seed = dropout, seed
        self._kernel_initializer = kernel_initializer or tf.glorot_uniform_initializer(seed=seed)
        self._bias_initializer = bias_initializer or ZEROS

    def _new_cell(self) -> Any:
        raise NotImplementedError

    def state_shape(self, batch_size: Any) -> Any:
        return ([self.num_layers * self.num_dirs, batch_size, self.num_units],) * self._STATE_PARTS

    def build(self, input_shape: Any) -> None:
        if self.built:
            return
        self.input_size = known_size(tf.TensorShape(input_shape).with_rank(3))
        self._set_scope(None)
        self._cells: List[Any] = []
        with tf.variable_scope(self._scope, custom_getter=self._get_variable, auxiliary_name_scope=False):
            for layer in range(self.num_layers):
                depth = self.num_dirs * self.num_units if layer else self.input_size
                for scope in self._cell_scopes(layer):
                    self._cells.append(self._new_cell())
                    with tf.variable_scope(scope):
                        self._cells[-1](tf.zeros([1, depth], self.dtype), self._cells[-1].zero_state(1, self.dtype))
        self.built = True

    def call(
        self,
        inputs: Any,
        initial_state: Any = None,
        sequence_lengths: Any = None,
        time_major: bool = True,
        training: Any = True,
    ) -> Any:
        flow = tf.convert_to_tensor(inputs, self.dtype)
        if not time_major:
            flow = tf.transpose(flow, [1, 0, 2])
        if initial_state is None:
            initial_state = [tf.zeros(shape, self.dtype) for shape in self.state_shape(size_of(flow, 1))]
        elif not time_major:
            raise Refusal("compat_shims: the cuDNN layers take an initial_state only with time_major=True.")
        ends: List[Any] = []
        for layer in range(self.num_layers):
            if layer and self._dropout and training:
                flow = tf.nn.dropout(flow, rate=self._dropout, seed=None if self._seed is None else self._seed + layer)
            sides = [
                self._run(layer * self.num_dirs + side, flow, initial_state, sequence_lengths)
                for side in range(self.num_dirs)
            ]
            flow = tf.concat([outputs for outputs, _ in sides], 2)
            ends += [end for _, end in sides]
        state = tuple(tf.stack([end[part] for end in ends], 0 if time_major else 1) for part in range(len(ends[0])))
        return flow if time_major else tf.transpose(flow, [1, 0, 2]), state

    def _run(self, index: int, inputs: Any, starts: Any, lengths: Any) -> Any:
        """One direction of one layer. cuDNN's state is `(h, c)`, and a cell's is `(c, h)`."""

        def oriented(steps: Any) -> Any:
            if index % self.num_dirs == 0:
                return steps
            return steps[::-1] if lengths is None else tf.reverse_sequence(steps, lengths, seq_axis=0, batch_axis=1)

        parts = [tf.convert_to_tensor(start, self.dtype)[index] for start in starts]
        start = LSTMStateTuple(parts[1], parts[0]) if self._STATE_PARTS == 2 else parts[0]
        outputs, end = tf.nn.dynamic_rnn(self._cells[index], oriented(inputs), lengths, start, time_major=True)
        return oriented(outputs), tf.nest.flatten(end)[::-1]

    def _cell_scopes(self, layer: int) -> List[str]:
        if self.num_dirs == 1:
            return [f"rnn/multi_rnn_cell/cell_{layer}"]
        return [f"stack_bidirectional_rnn/cell_{layer}/bidirectional_rnn/{side}" for side in ("fw", "bw")]

    def _get_variable(self, getter: Any, name: str, **options: Any) -> Any:
        is_joined = "_projection/" not in name

        def initializer(shape: Any, dtype: Any = None, partition_info: Any = None) -> Any:
            gates = range(shape[-1] // self.num_units)
            return tf.concat([self._initial_gate(shape, dtype, is_joined) for _ in gates], -1)

        variable = getter(name, **dict(options, initializer=initializer))
        self._trainable_weights.append(variable)
        return variable

    def _initial_gate(self, shape: Any, dtype: Any, is_joined: bool) -> Any:
        """cuDNN initialised each gate's input part and recurrent part alone, and each had a bias."""
        size = self.num_units
        if len(shape) == 1:
            return tf.add_n([self._bias_initializer([size], dtype=dtype) for _ in range(1 + is_joined)])
        heights = [shape[0] - size, size] if is_joined else [shape[0]]
        return tf.concat([tf.transpose(self._kernel_initializer([size, rows], dtype=dtype)) for rows in heights], 0)


class CudnnLSTM(_CudnnRNN):
    rnn_mode = "lstm"
    _STATE_PARTS = 2

    def _new_cell(self) -> Any:
        return CudnnCompatibleLSTMCell(self.num_units)


class CudnnGRU(_CudnnRNN):
    rnn_mode = "gru"

    def _new_cell(self) -> Any:
        return CudnnCompatibleGRUCell(self.num_units)


class CudnnRNNTanh(_CudnnRNN):
    rnn_mode = "rnn_tanh"

    def _new_cell(self) -> Any:
        return rnn_cell_impl.BasicRNNCell(self.num_units, tf.tanh)


class CudnnRNNRelu(_CudnnRNN):
    rnn_mode = "rnn_relu"

    def _new_cell(self) -> Any:
        return rnn_cell_impl.BasicRNNCell(self.num_units, tf.nn.relu)
