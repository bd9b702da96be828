"""What the cells share. A cell's class name is also its variable scope, so every cell keeps its old one."""

from typing import Any, Callable, Optional

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import rnn_cell_impl

from compat_shims._libraries.tensorflow.contrib.sequence_shapes import known_size
from compat_shims._libraries.tensorflow.shared.linear import _Linear

LSTMStateTuple = rnn_cell_impl.LSTMStateTuple
ZEROS = tf.zeros_initializer()


class _MakesVariablesInCall:
    """Each variable is made once, since under eager execution `get_variable` would make a new one every step."""

    def _variable(self, name: str, shape: Any, dtype: Any = None, initializer: Any = None, **options: Any) -> Any:
        return self._once(name, lambda: tf.get_variable(name, shape, dtype, initializer, **options))

    def _affine(self, args: Any, size: Any, scope: Optional[str] = None, bias: bool = True) -> Any:
        with tf.variable_scope(scope or tf.get_variable_scope()):
            return self._once("kernel", lambda: _Linear(args, size, bias))(args)

    def _layer_normalized(self, inputs: Any, scope: str, gain: float, shift: float) -> Any:
        shape = [known_size(inputs.shape)]
        gamma = self._variable(scope + "/gamma", shape, inputs.dtype, tf.constant_initializer(gain))
        beta = self._variable(scope + "/beta", shape, inputs.dtype, tf.constant_initializer(shift))
        mean, variance = tf.nn.moments(inputs, [1], keepdims=True)
        epsilon = 1e-3 if inputs.dtype == tf.float16 else 1e-12
        return tf.nn.batch_normalization(inputs, mean, variance, beta, gamma, epsilon)

    def _once(self, name: str, make: Callable[[], Any]) -> Any:
        if not tf.executing_eagerly_outside_functions():
            return make()
        made, key = vars(self).setdefault("_made", {}), (tf.get_variable_scope().name, name)
        if key not in made:
            made[key] = make()
        return made[key]


class _Sized:
    _num_units: Any
    _num_proj: Any = None

    @property
    def state_size(self) -> Any:
        return self._num_units

    @property
    def output_size(self) -> Any:
        return self._num_proj or self._num_units


class LSTMState(_Sized):
    @property
    def state_size(self) -> Any:
        return LSTMStateTuple(self._num_units, self.output_size)


class Cell(_MakesVariablesInCall, _Sized, rnn_cell_impl.RNNCell):
    """Makes its variables in `call`."""


class BuiltCell(_Sized, rnn_cell_impl.LayerRNNCell):
    """Makes its variables in `build`."""


class Wrapper(_MakesVariablesInCall, rnn_cell_impl.RNNCell):
    def __init__(self, cell: Any, reuse: Any = None) -> None:
        super().__init__(_reuse=reuse)
        rnn_cell_impl.assert_like_rnncell("cell", cell)
        self._cell = cell

    @property
    def state_size(self) -> Any:
        return self._cell.state_size

    @property
    def output_size(self) -> Any:
        return self._cell.output_size

    def zero_state(self, batch_size: Any, dtype: Any) -> Any:
        with tf.name_scope(type(self).__name__ + "ZeroState"):
            return self._cell.zero_state(batch_size, dtype)


def blend(gate: Any, kept: Any, new: Any) -> Any:
    return gate * kept + (1 - gate) * new


def clipped(value: Any, limit: Any) -> Any:
    return value if limit is None else tf.clip_by_value(value, -limit, limit)
