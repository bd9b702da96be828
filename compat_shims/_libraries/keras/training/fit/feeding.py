"""Drawing batches from a generator or a Sequence in the order that Keras 2 did."""

import random
from itertools import chain, islice
from typing import Any, Callable, Dict, Iterator, List, Optional

import keras
import numpy as np

from compat_shims._libraries.keras.training.fit.batches import plain_batch
from compat_shims.toolkit import require

Prepare = Callable[[Any], Any]
_WORKER_OPTIONS = ("workers", "use_multiprocessing", "max_queue_size")


def inputs_only(model: Any) -> Prepare:
    """For `predict`, a batch may still have its targets, or be a bare list of the model's inputs."""
    count = len(getattr(model, "inputs", None) or ())

    def prepare(batch: Any) -> Any:
        is_bare = isinstance(batch, list) and len(batch) == count > 1 and hasattr(batch[0], "shape")
        return plain_batch((batch,) if is_bare else batch)[:1]

    return prepare


def cycled(sequence: Any, shuffle: bool) -> Iterator[Any]:
    """Pass after pass, without regard to where an epoch ends."""
    while len(sequence):
        for index in _order(sequence, shuffle):
            yield sequence[index]
        sequence.on_epoch_end()


def stream(model: Any, batches: Iterator[Any], prepare: Prepare, steps: Optional[int]) -> Any:
    """A dataset that takes the next `steps` batches each time it is read, and never one more."""
    tf = require("tensorflow")
    batches = map(prepare, batches)
    first = list(islice(batches, min(steps or 2, 2)))
    if not first:
        raise ValueError("The generator gave no batch.")
    batches = chain(first, batches)
    dataset = tf.data.Dataset.from_generator(lambda: islice(batches, steps), output_signature=_signature(model, first))
    return dataset.prefetch(tf.data.AUTOTUNE)


class Epochs(keras.utils.PyDataset):
    """The first `steps` batches of a Sequence in each epoch. Keras 3 would go on from there, and run out."""

    def __init__(
        self, model: Any, sequence: Any, prepare: Prepare, steps: int, shuffle: bool, workers: Dict[str, Any]
    ) -> None:
        own = {name: vars(sequence)["_" + name] for name in _WORKER_OPTIONS if "_" + name in vars(sequence)}
        super().__init__(**{**own, **workers})
        self.model, self.sequence, self.prepare = model, sequence, prepare
        self.steps, self.shuffle = steps, shuffle
        self.order = _order(sequence, shuffle)
        self.is_running = False

    def __len__(self) -> int:
        return self.steps

    def __getitem__(self, index: int) -> Any:
        return self.prepare(self.sequence[self.order[index]])

    def __getstate__(self) -> Dict[str, Any]:
        return {**vars(self), "model": None}

    def batch_signature(self) -> Any:
        return _signature(self.model, [self[index] for index in range(min(self.steps, 2))])

    def on_epoch_begin(self) -> None:
        self.is_running = True

    def on_epoch_end(self) -> None:
        # Keras 3 also calls this before the first epoch.
        if self.is_running or not hasattr(keras.utils.PyDataset, "on_epoch_begin"):
            self.is_running = False
            self.sequence.on_epoch_end()
            self.order = _order(self.sequence, self.shuffle)


def _order(sequence: Any, shuffle: bool) -> List[int]:
    order = list(range(len(sequence)))
    if shuffle:
        random.shuffle(order)
    return order


def _signature(model: Any, batches: List[Any]) -> Any:
    """A size may vary if it does so in the first batches, or if the model leaves any size open."""
    tf = require("tensorflow")
    is_open = any(None in tuple(each.shape)[1:] for each in getattr(model, "inputs", None) or ())

    def spec(*arrays: Any) -> Any:
        if isinstance(arrays[0], (tf.SparseTensor, tf.RaggedTensor)):
            return tf.type_spec_from_value(arrays[0])._unbatch()._batch(None)
        shape = [sizes[0] if len(set(sizes)) == 1 else None for sizes in zip(*map(np.shape, arrays))]
        varying = max(len(shape) - 1, 2) if is_open else 1
        shape[:varying] = [None] * len(shape[:varying])
        dtype = arrays[0].dtype if hasattr(arrays[0], "dtype") else np.asarray(arrays[0]).dtype
        return tf.TensorSpec(shape, tf.string if getattr(dtype, "kind", "") in ("O", "U") else dtype)

    return tf.nest.map_structure(spec, *batches)
