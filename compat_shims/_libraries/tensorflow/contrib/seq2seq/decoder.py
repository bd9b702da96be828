"""The decoding loop, and what it asks of a decoder."""

from typing import Any, Tuple

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import control_flow_util
from tensorflow.python.ops.rnn import _transpose_batch_time
from tensorflow.python.ops.rnn_cell_impl import _zero_state_tensors

from compat_shims._libraries.tensorflow.contrib.sequence_shapes import with_rank

__all__ = ["Decoder", "_transpose_batch_time", "_zero_state_tensors", "dynamic_decode"]


class Decoder:
    @property
    def batch_size(self) -> Any:
        raise NotImplementedError

    @property
    def output_size(self) -> Any:
        raise NotImplementedError

    @property
    def output_dtype(self) -> Any:
        raise NotImplementedError

    @property
    def tracks_own_finished(self) -> bool:
        """Whether a finished row can become unfinished, as it does when beams change places."""
        return False

    def initialize(self, name: Any = None) -> Any:
        """Returns `(finished, inputs, state)`."""
        raise NotImplementedError

    def step(self, time: Any, inputs: Any, state: Any, name: Any = None) -> Any:
        """Returns `(outputs, state, inputs, finished)`."""
        raise NotImplementedError

    def finalize(self, outputs: Any, final_state: Any, sequence_lengths: Any) -> Any:
        raise NotImplementedError


def dynamic_decode(
    decoder: Any,
    output_time_major: bool = False,
    impute_finished: bool = False,
    maximum_iterations: Any = None,
    parallel_iterations: int = 32,
    swap_memory: bool = False,
    scope: Any = None,
) -> Tuple[Any, Any, Any]:
    """Returns the outputs of every step, the last state, and the number of steps that each row took."""
    if not isinstance(decoder, Decoder):
        raise TypeError(f"dynamic_decode runs a seq2seq.Decoder, which {decoder!r} is not")

    def advance(time: Any, arrays: Any, state: Any, inputs: Any, finished: Any, lengths: Any) -> Any:
        outputs, new_state, new_inputs, stopped = decoder.step(time, inputs, state)
        if impute_finished:
            outputs = tf.nest.map_structure(lambda output: tf.where(finished, tf.zeros_like(output), output), outputs)
            new_state = tf.nest.map_structure(lambda old, new: _frozen(finished, old, new), state, new_state)
        return (
            time + 1,
            tf.nest.map_structure(lambda array, output: array.write(time, output), arrays, outputs),
            new_state,
            new_inputs,
            stopped if decoder.tracks_own_finished else tf.logical_or(finished, stopped),
            tf.where(finished, lengths, tf.zeros_like(lengths) + time + 1),
        )

    with tf.variable_scope(scope, "decoder") as variables:
        context = tf.get_default_graph()._get_control_flow_context()
        in_loop = control_flow_util.GetContainingWhileContext(context) is not None
        if not (tf.executing_eagerly() or in_loop or variables.caching_device):
            variables.set_caching_device(lambda op: op.device)
        finished, inputs, state = decoder.initialize()
        if maximum_iterations is not None:
            maximum_iterations = with_rank(maximum_iterations, "maximum_iterations", 0, dtype=tf.int32)
        # XLA cannot grow an array.
        fixed_size = maximum_iterations if control_flow_util.GetContainingXLAContext(context) else None
        _, arrays, state, _, _, lengths = tf.while_loop(
            lambda *loop: tf.logical_not(tf.reduce_all(loop[4])),
            advance,
            (0, _output_arrays(decoder, fixed_size), state, inputs, finished, tf.zeros_like(finished, tf.int32)),
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            maximum_iterations=maximum_iterations,
        )
        outputs = tf.nest.map_structure(lambda array: array.stack(), arrays)
        try:
            outputs, state = decoder.finalize(outputs, state, lengths)
        except NotImplementedError:
            pass
        return outputs if output_time_major else tf.nest.map_structure(_transpose_batch_time, outputs), state, lengths


def _output_arrays(decoder: Any, fixed_size: Any) -> Any:
    rows = tf.TensorShape([tf.get_static_value(tf.convert_to_tensor(decoder.batch_size))])

    def array(size: Any, dtype: Any) -> Any:
        shape = rows.concatenate(size) if isinstance(size, tf.TensorShape) and size.ndims != 0 else None
        grows = fixed_size is None
        return tf.TensorArray(dtype, 0 if grows else fixed_size, dynamic_size=grows, element_shape=shape)

    return tf.nest.map_structure(array, decoder.output_size, decoder.output_dtype)


def _frozen(finished: Any, old: Any, new: Any) -> Any:
    """Finished rows keep their state. Arrays and scalars have no rows."""
    if isinstance(old, tf.TensorArray):
        return new
    new.set_shape(old.shape)
    return new if new.shape.ndims == 0 else tf.where(finished, old, new)
