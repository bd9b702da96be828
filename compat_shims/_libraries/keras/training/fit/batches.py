"""Batches in the forms that Keras 2 took, and rescues for where Keras 3 rejects one."""

from functools import partial
from typing import Any, Tuple

import numpy as np

from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import Call


def is_plain_list(data: Any) -> bool:
    """Whether this is one array written as Python lists, as opposed to a list of several arrays."""
    if not isinstance(data, list):
        return False
    while isinstance(data, (list, tuple)) and data:
        data = data[0]
    return isinstance(data, (int, float, str, np.generic))


def holds_objects(data: Any) -> bool:
    """Whether there are numbers in an array of objects, which a session would convert and TensorFlow 2 does not."""
    if isinstance(data, (dict, list, tuple)):
        return any(map(holds_objects, data.values() if isinstance(data, dict) else data))
    is_objects = isinstance(data, np.ndarray) and data.dtype.kind == "O" and data.size > 0
    return is_objects and not isinstance(data.flat[0], (str, bytes))


def as_arrays(data: Any) -> Any:
    if isinstance(data, np.ndarray):
        return np.array(data.tolist(), "float32") if holds_objects(data) else data
    if is_plain_list(data):
        array = np.asarray(data)
        return array.astype(object) if array.dtype.kind == "U" else array
    if isinstance(data, dict):
        return {key: as_arrays(each) for key, each in data.items()}
    return tuple(map(as_arrays, data)) if isinstance(data, (list, tuple)) else data


def plain_batch(batch: Any) -> Tuple[Any, ...]:
    """A tuple of inputs, targets and weights, with tuples for lists and nothing left as None."""
    parts = list(batch) if isinstance(batch, (list, tuple)) and not is_plain_list(batch) else [batch]
    while len(parts) > 1 and all(each is None for each in (parts[-1] if isinstance(parts[-1], list) else parts[-1:])):
        parts.pop()
    return tuple(map(as_arrays, parts))


def keep_ranks_steady(call: Call) -> None:
    """Keras 3 fails once it has been given the same argument both flat and as a column."""
    import keras

    def steady(place: Any, array: Any) -> Any:
        if not isinstance(array, np.ndarray) or array.shape[1:] not in ((), (1,)) or not array.ndim:
            return array
        rank = vars(call.instance).setdefault("_first_ranks", {}).setdefault(place, array.ndim)
        if rank != array.ndim:
            call.note("Giving a flat array and a column one shape.")
        return array.reshape((-1, 1)[:rank])

    for name in ("x", "y"):
        given = call.kwargs.get(name)
        if given is not None:
            flat = [steady((name, index), each) for index, each in enumerate(keras.tree.flatten(given))]
            call.kwargs[name] = keras.tree.pack_sequence_as(given, flat)


def accept_any_batch(call: Call) -> Any:
    """A generator may yield a list, or only its inputs."""
    try:
        return call.proceed()
    except ValueError as error:
        if "must return a tuple" not in str(error):
            raise
    call.note("Reading each batch as a tuple.")
    _make_plain(call.instance)
    return None


def accept_lists(call: Call) -> Any:
    """tf.data has no lists, which is how Keras 2 code gave several inputs."""
    adapter = call.instance
    describe = getattr(getattr(adapter, "py_dataset", None), "batch_signature", None)
    if describe is not None and internals.output_signature(adapter) is None:
        internals.output_signature.set(adapter, describe())
    try:
        return call.proceed()
    except TypeError as error:
        if "`output_signature` must contain" not in str(error):
            raise
    call.note("Reading the lists in each batch as tuples.")
    _make_plain(adapter)
    return call.proceed()


def _make_plain(adapter: Any) -> None:
    internals.output_signature.set(adapter, None)
    if hasattr(adapter, "py_dataset"):
        standardize = partial(internals.standardize_batch(type(adapter)), adapter)
        internals.standardize_batch.override(adapter, lambda batch: standardize(plain_batch(batch)))
    else:
        generator = adapter.generator
        adapter.generator = lambda: map(plain_batch, generator())
        internals.first_batches.set(adapter, [plain_batch(batch) for batch in internals.first_batches(adapter)])
