"""Arrays, and dictionaries of them, as an estimator's input."""

from typing import Any, Callable, List, Optional

import numpy as np
import tensorflow.compat.v1 as tf

from compat_shims._libraries.tensorflow.contrib.layers.feature_columns import real_valued_column


def infer_real_valued_columns_from_input(x: Any) -> List[Any]:
    arrays = _arrays(x)
    return [
        real_valued_column(name, int(np.prod(array.shape[1:])), dtype=tf.as_dtype(array.dtype))
        for name, array in (arrays if isinstance(arrays, dict) else {"": arrays}).items()
    ]


def input_function(x: Any, y: Any, input_fn: Any, batch_size: Optional[int], training: bool) -> Callable[[], Any]:
    """By default the batch is the whole of the data."""
    if input_fn is not None:
        if x is not None or y is not None or batch_size is not None:
            raise ValueError("input_fn cannot go with x, y or batch_size")
        return input_fn
    if x is None:
        raise ValueError("one of x and input_fn is needed")
    arrays = _arrays(x) if y is None else (_arrays(x), _arrays(y))
    count = len(tf.nest.flatten(arrays)[0])

    def batches() -> Any:
        size = batch_size or count
        generator = np.random.RandomState(42)
        while True:
            order = generator.permutation(count) if training else np.arange(count)
            for start in range(0, count, size):
                yield _rows(arrays, order[start : start + size])
            if not training:
                return

    signature = tf.nest.map_structure(lambda each: tf.TensorSpec([None, *each.shape[1:]], each.dtype), arrays)
    return lambda: tf.data.Dataset.from_generator(batches, output_signature=signature)


def _rows(arrays: Any, rows: Any) -> Any:
    return tf.nest.map_structure(lambda array: array[rows], arrays)


def _arrays(values: Any) -> Any:
    if isinstance(values, dict):
        return {name: _arrays(each) for name, each in values.items()}
    return np.asarray(values if hasattr(values, "shape") else list(values))
