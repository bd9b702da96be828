"""The order in which `fit` took the samples of arrays.

It is drawn in the program's own thread as each epoch starts, since Keras reads ahead, even past the last epoch.
"""

import threading
from functools import partial
from typing import Any, Iterator, Optional

import keras
import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.seeds import schemes
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change, argument, is_running


class _Order:
    def __init__(self, scheme: str, samples: int, batch_size: int, by_batch: bool) -> None:
        with tf.init_scope(), tf.device("CPU"):
            self.current = tf.Variable(tf.range(samples, dtype=tf.int64), trainable=False)
        if scheme in schemes.IN_A_GRAPH:
            self._coming = _from_numpy(samples, batch_size if by_batch else 1, scheme == schemes.STANDALONE)
        else:
            self._coming = _from_tensorflow(samples)

    def advance(self) -> bool:
        self.current.assign(next(self._coming))
        return True

    def read(self, _: Any) -> Any:
        return self.current.read_value()


class _Making(threading.local):
    """The order for the dataset that Keras is making in this thread."""

    order: Optional[_Order] = None


_making = _Making()


def _from_numpy(samples: int, together: int, is_cumulative: bool) -> Iterator[Any]:
    """Standalone Keras shuffled the last epoch's order, and tf.keras the original one."""
    order = np.arange(samples, dtype="int64")
    while True:
        order = order.copy() if is_cumulative else np.arange(samples, dtype="int64")
        whole = order[: samples - samples % together]
        np.random.shuffle(whole if together == 1 else whole.reshape(-1, together))
        yield order


def _from_tensorflow(samples: int) -> Iterator[Any]:
    """One operation served all epochs, and was the first random one of its function."""
    yield from tf.data.Dataset.range(1).repeat().map(lambda _: tf.random.shuffle(tf.range(samples, dtype=tf.int64)))


def _scheme(call: Call) -> Optional[str]:
    shuffle = call.kwargs.get("shuffle")
    if not shuffle or call.kwargs.get("steps") or not tf.executing_eagerly() or tf.distribute.has_strategy():
        return None
    scheme = schemes.current()
    if scheme in schemes.IN_A_GRAPH:
        return scheme if schemes.is_numpy_seeded() else None
    return None if shuffle == "batch" else scheme


def before_fit(call: Call) -> Any:
    cause = _other_order(call)
    if cause and schemes.current() is not None:
        schemes.differs(cause)
    _build_first(call.instance, argument(call, 0, "x"))
    return call.proceed()


def _other_order(call: Call) -> str:
    """Why this `fit` cannot take its samples in the old order, or nothing."""
    x, shuffle = argument(call, 0, "x"), argument(call, 8, "shuffle")
    if isinstance(x, tf.data.Dataset) or not (is_running("keras", ">=3") or schemes.current() in schemes.IN_A_GRAPH):
        return ""
    if hasattr(x, "__next__"):
        return "Keras reads ahead in a generator at other moments, which matters if that draws random numbers."
    if shuffle is not None and not shuffle:
        return ""
    if isinstance(x, keras.utils.Sequence):
        return "The batches of a Sequence come in another order."
    if argument(call, 12, "steps_per_epoch") or _is_distributed(call.instance):
        return "With steps_per_epoch or a distribution strategy, the samples come in another order."
    if shuffle == "batch" and schemes.current() not in schemes.IN_A_GRAPH:
        return 'With shuffle="batch", the samples come in another order.'
    return ""


def _is_distributed(model: Any) -> bool:
    default = tf.distribute.get_strategy()
    return bool(tf.distribute.has_strategy() or getattr(model, "distribute_strategy", default) is not default)


def _build_first(model: Any, x: Any) -> None:
    """A model without an input shape drew its weights before the first shuffle, and now waits for its first batch."""
    if isinstance(model, keras.Sequential) and not model.built and isinstance(x, np.ndarray) and x.dtype.kind in "fiu":
        if x.ndim > 1 and schemes.is_numpy_seeded() and schemes.current() in schemes.IN_A_GRAPH:
            model.build((None, *x.shape[1:]))


def on_keras_3(change: Change, call: Call) -> None:
    scheme, adapter = _scheme(call), call.instance
    if scheme is None:
        return call.proceed()
    call.note(f"Shuffling as {scheme} did.", because=schemes.caller().because())
    by_batch, call.kwargs["shuffle"] = call.kwargs["shuffle"] == "batch", True
    call.proceed()
    order = _Order(scheme, internals.num_samples(adapter), adapter.batch_size, by_batch)
    change.wrap("tf.random.shuffle", _shuffle)
    around(adapter, "get_tf_dataset", partial(_in_order, order))
    adapter.on_epoch_begin = order.advance


def _in_order(order: _Order, make_dataset: Any) -> Any:
    """Keras traces its one call of the shuffle while it makes the dataset."""
    _making.order = order
    try:
        return make_dataset()
    finally:
        _making.order = None


def _shuffle(call: Call) -> Any:
    return call.proceed() if _making.order is None else _making.order.read(None)


def begin_epoch(call: Call) -> Any:
    """Before 3.5, Keras did not tell an adapter that an epoch begins."""
    adapter = call.instance.data_adapter
    if hasattr(adapter, "on_epoch_begin"):
        adapter.on_epoch_begin()
    return call.proceed()


def on_keras_2(change: Change, call: Call) -> None:
    scheme, adapter = _scheme(call), call.instance
    if scheme is None or scheme not in schemes.IN_A_GRAPH:
        return call.proceed()
    call.note(f"Shuffling as {scheme} did.", because=schemes.caller().because())
    by_batch, call.kwargs["shuffle"] = call.kwargs["shuffle"] == "batch", True
    slice_inputs = adapter.slice_inputs

    def in_old_order(_: Any, inputs: Any) -> Any:
        samples, size = int(tf.nest.flatten(inputs)[0].shape[0]), adapter.batch_size()
        order = _Order(scheme, samples, size, by_batch)
        # Keras asks this once before each epoch.
        adapter.should_recreate_iterator = order.advance
        passes = tf.data.Dataset.range(1).map(order.read)
        batches = passes.flat_map(lambda each: tf.data.Dataset.from_tensor_slices(each).batch(size, not samples % size))
        return slice_inputs(batches, inputs)

    adapter.slice_inputs = in_old_order
    call.proceed()
