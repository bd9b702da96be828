"""The private affine map that hand-written cells import."""

from typing import Any

import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted

__all__ = ["_Linear", "_linear"]

leave_unconverted()


class _Linear:
    """Makes `kernel` and `bias` in the current variable scope, for one matrix or several side by side."""

    def __init__(
        self,
        args: Any,
        output_size: Any,
        build_bias: bool,
        bias_initializer: Any = None,
        kernel_initializer: Any = None,
    ) -> None:
        parts = [] if args is None else tf.nest.flatten(args)
        widths = [tf.dimension_value(part.shape.with_rank(2)[1]) for part in parts]
        if not widths or None in widths:
            raise ValueError(f"linear expects 2D arguments of known width, not {args}")
        dtype = parts[0].dtype.base_dtype
        self._weights = tf.get_variable("kernel", [sum(widths), output_size], dtype, kernel_initializer)
        self._biases = None
        if build_bias:
            with tf.variable_scope(tf.get_variable_scope(), auxiliary_name_scope=False) as scope:
                scope.set_partitioner(None)
                initializer = tf.zeros_initializer() if bias_initializer is None else bias_initializer
                self._biases = tf.get_variable("bias", [output_size], dtype, initializer)

    def __call__(self, args: Any) -> Any:
        parts = tf.nest.flatten(args)
        product = tf.matmul(parts[0] if len(parts) == 1 else tf.concat(parts, 1), self._weights)
        return product if self._biases is None else tf.nn.bias_add(product, self._biases)


def _linear(
    args: Any, output_size: Any, bias: bool, bias_initializer: Any = None, kernel_initializer: Any = None
) -> Any:
    return _Linear(args, output_size, bias, bias_initializer, kernel_initializer)(args)
