"""Methods of tf.data.Dataset that older releases have as experimental transformations."""

from typing import Any, Callable, Iterator, Optional

import tensorflow as tf

from compat_shims._libraries.tensorflow.shared.autograph import leave_unconverted
from compat_shims.toolkit import resolve

leave_unconverted()

_experimental = tf.data.experimental


def _applying(transformation: str) -> Callable[..., Any]:
    """`name` only labels a step for the profiler, which has no such labels here."""

    def method(self: Any, *args: Any, name: Optional[str] = None, **kwargs: Any) -> Any:
        return self.apply(getattr(_experimental, transformation)(*args, **kwargs))

    method.__name__ = method.__qualname__ = transformation
    return method


numbered = _applying("enumerate_dataset")
unbatch = _applying("unbatch")
bucket_by_sequence_length = _applying("bucket_by_sequence_length")
group_by_window = _applying("group_by_window")
scan = _applying("scan")
take_while = _applying("take_while")
unique = _applying("unique")
ignore_errors = _applying("ignore_errors")
sample_from_datasets = staticmethod(_experimental.sample_from_datasets)
choose_from_datasets = staticmethod(_experimental.choose_from_datasets)


def cardinality(self: Any) -> Any:
    return _experimental.cardinality(self)


def get_single_element(self: Any, name: Optional[str] = None) -> Any:
    return _experimental.get_single_element(self)


class _NumpyIterator:
    def __init__(self, elements: Iterator[Any]) -> None:
        self._elements = elements

    def __iter__(self) -> "_NumpyIterator":
        return self

    def __next__(self) -> Any:
        return resolve("tf.python.util.nest.map_structure")(lambda each: each.numpy(), next(self._elements))

    def next(self) -> Any:
        return self.__next__()


def as_numpy_iterator(self: Any) -> Iterator[Any]:
    if not tf.executing_eagerly():
        raise RuntimeError("as_numpy_iterator() needs eager execution")
    return _NumpyIterator(iter(self))
