"""Bidirectional layers, each of which reads both directions of the one below."""

from typing import Any, Callable, Tuple

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

__all__ = ["stack_bidirectional_dynamic_rnn", "stack_bidirectional_rnn"]

leave_unconverted()


def stack_bidirectional_rnn(
    cells_fw: Any,
    cells_bw: Any,
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    scope: Any = None,
) -> Tuple[Any, Any, Any]:
    def layer(*args: Any, **states: Any) -> Any:
        return tf.nn.static_bidirectional_rnn(
            *args, dtype=dtype, sequence_length=sequence_length, scope=tf.get_variable_scope(), **states
        )

    return _stack(layer, cells_fw, cells_bw, inputs, initial_states_fw, initial_states_bw, scope)


def stack_bidirectional_dynamic_rnn(
    cells_fw: Any,
    cells_bw: Any,
    inputs: Any,
    initial_states_fw: Any = None,
    initial_states_bw: Any = None,
    dtype: Any = None,
    sequence_length: Any = None,
    parallel_iterations: Any = None,
    time_major: bool = False,
    scope: Any = None,
    swap_memory: bool = False,
) -> Tuple[Any, Any, Any]:
    def layer(*args: Any, **states: Any) -> Any:
        outputs, (forward, backward) = tf.nn.bidirectional_dynamic_rnn(
            *args,
            sequence_length=sequence_length,
            dtype=dtype,
            parallel_iterations=parallel_iterations,
            swap_memory=swap_memory,
            time_major=time_major,
            **states,
        )
        return tf.concat(outputs, 2), forward, backward

    return _stack(layer, cells_fw, cells_bw, inputs, initial_states_fw, initial_states_bw, scope)


def _stack(
    layer: Callable[..., Any], cells_fw: Any, cells_bw: Any, flow: Any, starts_fw: Any, starts_bw: Any, scope: Any
) -> Tuple[Any, Any, Any]:
    depth = len(cells_fw)
    starts_fw, starts_bw = ([None] * depth if starts is None else starts for starts in (starts_fw, starts_bw))
    if not depth or any(len(each) != depth for each in (cells_bw, starts_fw, starts_bw)):
        raise ValueError("The cells and initial states of both directions must be non-empty lists of one length")
    ends_fw, ends_bw = [None] * depth, [None] * depth
    with tf.variable_scope(scope or "stack_bidirectional_rnn"):
        for k in range(depth):
            with tf.variable_scope(f"cell_{k}"):
                flow, ends_fw[k], ends_bw[k] = layer(
                    cells_fw[k], cells_bw[k], flow, initial_state_fw=starts_fw[k], initial_state_bw=starts_bw[k]
                )
    return flow, tuple(ends_fw), tuple(ends_bw)
