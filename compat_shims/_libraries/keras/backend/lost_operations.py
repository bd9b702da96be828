"""The operations that the backend lost, made to take Keras's tensors and variables."""

import functools
from typing import Any, Callable

import tensorflow as tf

from compat_shims._libraries.keras.shared import backend_operations
from compat_shims._libraries.keras.tensors import op_arguments, op_layers


def is_tensor(x: Any) -> bool:
    return op_arguments.is_symbolic(x) or bool(tf.is_tensor(x))


def _operation(function: Callable[..., Any]) -> Callable[..., Any]:
    # AutoGraph leaves alone what has this mark, which `wraps` copies.
    vars(function)["autograph_info__"] = None

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if op_arguments.symbolic_in(args, kwargs):
            return op_layers.apply(function, *args, **kwargs)
        args, kwargs = op_arguments.plain_variables((args, kwargs))
        return function(*args, **kwargs)

    call.__module__ = __name__
    return call


identity = _operation(backend_operations.identity)
size = _operation(backend_operations.size)
slice = _operation(backend_operations.slice)
logsumexp = _operation(backend_operations.logsumexp)
print_tensor = _operation(backend_operations.print_tensor)
normalize_batch_in_training = _operation(backend_operations.normalize_batch_in_training)
separable_conv1d = _operation(backend_operations.separable_conv1d)
conv3d_transpose = _operation(backend_operations.conv3d_transpose)
local_conv1d = _operation(backend_operations.local_conv1d)
local_conv2d = _operation(backend_operations.local_conv2d)
