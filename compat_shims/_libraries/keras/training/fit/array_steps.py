"""Arrays with a number of steps, or beside a generator.

Standalone Keras and TensorFlow 1's graphs ran every step on all of the data. Later, tf.keras drew its batches from one
stream, across the epochs.
"""

import math
from itertools import chain, islice, repeat
from typing import Any, Dict, Tuple

import keras
import numpy as np
from keras.src.trainers.data_adapters.array_data_adapter import ArrayDataAdapter, can_convert_arrays

from compat_shims._libraries.keras.shared.graph_mode import asks_for_eager
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone, predates
from compat_shims._libraries.keras.training.fit.batches import plain_batch
from compat_shims.toolkit import Call, caller_era, require

_TAKEN = {"y": None, "sample_weight": None, "validation_split": 0.0}


class _Passes(ArrayDataAdapter):
    def _tf_shuffle(self, indices: Any) -> Any:
        """Keras's own gives every pass of one dataset the same order."""
        return require("tensorflow").random.shuffle(indices)


def for_fit(call: Call) -> None:
    kwargs = call.kwargs
    if not _takes_all_data(call, "steps_per_epoch"):
        _read_on_across_epochs(call)
        return
    batch, validation = _split(kwargs)
    kwargs.update(_TAKEN, x=repeat(batch), validation_data=validation)
    if _are_arrays(kwargs.get("validation_data")):
        kwargs.update(validation_batch_size=_length(kwargs["validation_data"]), validation_steps=None)


def validate_in_training_batches(call: Call) -> None:
    """Beside a generator, standalone Keras cut the validation arrays into batches of the generator's size."""
    kwargs, era = call.kwargs, era_of(call)
    x: Any = kwargs.get("x")
    if not (era.precedes("2.4") and is_standalone(era) and _are_arrays(kwargs.get("validation_data"))):
        return
    if kwargs.get("validation_batch_size") or kwargs.get("batch_size"):
        return
    if isinstance(x, keras.utils.PyDataset):
        size = getattr(x, "batch_size", None) or _batch_length(x[0])
    elif hasattr(x, "__next__"):
        first = list(islice(x, 1))
        kwargs["x"] = chain(first, x)
        size = _batch_length(first[0]) if first else None
    else:
        return
    call.note("Validating in batches of the generator's size.", because=era.because())
    kwargs.update(validation_batch_size=size, validation_steps=None)


def _batch_length(batch: Any) -> int:
    return int(np.shape(keras.tree.flatten(plain_batch(batch))[0])[0])


def for_evaluate(call: Call) -> None:
    if _takes_all_data(call, "steps"):
        call.kwargs.update(batch_size=_length(call.kwargs["x"]), steps=None)


def for_predict(call: Call) -> None:
    if _takes_all_data(call, "steps"):
        call.kwargs["x"] = repeat((call.kwargs["x"],))


def _split(kwargs: Dict[str, Any]) -> Tuple[Any, Any]:
    """The arrays to train on, and the validation data."""
    from compat_shims._libraries.keras.shared.moved_helpers import train_validation_split

    arrays = tuple(kwargs.get(name) for name in ("x", "y", "sample_weight"))
    if kwargs.get("validation_split") and kwargs.get("validation_data") is None:
        return tuple(train_validation_split(arrays, kwargs["validation_split"]))
    return arrays, kwargs.get("validation_data")


def _read_on_across_epochs(call: Call) -> None:
    """The stream held one pass for each epoch. Keras 3 ends an epoch wherever a pass ends."""
    kwargs, era = call.kwargs, era_of(call)
    steps, epochs, first = kwargs.get("steps_per_epoch") or 0, kwargs.get("epochs", 1), kwargs.get("initial_epoch", 0)
    if steps < 1 or kwargs.get("x") is None or not can_convert_arrays((kwargs["x"], kwargs.get("y"))):
        return
    if epochs < 2 or keras.backend.backend() != "tensorflow":
        return
    arrays, validation = _split(kwargs)
    options = {name: kwargs.get(name) for name in ("batch_size", "class_weight")}
    adapter = _Passes(*arrays, steps=steps, shuffle=kwargs.get("shuffle", True), **options)
    if adapter.num_batches % steps == 0 or steps * (epochs - first) <= adapter.num_batches:
        return
    call.note("An epoch reads on in the arrays from where the last one stopped.", because=era.because())
    total = adapter.num_batches * epochs
    stream = (
        adapter.get_tf_dataset().repeat(epochs).apply(require("tensorflow").data.experimental.assert_cardinality(total))
    )
    kwargs.update(_TAKEN, x=stream, validation_data=validation, class_weight=None, shuffle=False)
    # Training ended with the stream.
    kwargs["epochs"] = min(epochs, first + math.ceil(total / steps))


def _takes_all_data(call: Call, steps: str) -> bool:
    kwargs, era = call.kwargs, era_of(call)
    if not kwargs.get(steps) or not _are_arrays(kwargs.get("x")):
        return False
    if kwargs[steps] == 1 and not kwargs.get("batch_size"):
        return False
    subject = f"The meaning of {steps}= for arrays"
    if is_standalone(era):
        takes_all = not kwargs.get("batch_size") and predates(era, "2.4", subject)
    else:
        takes_all = era.precedes("2.3") and not asks_for_eager() and predates(caller_era("tensorflow"), "2.0", subject)
    if takes_all:
        call.note(f"With {steps}=, each step takes all of the data.", because=era.because())
        kwargs["batch_size"] = None
    return takes_all


def _are_arrays(data: Any) -> bool:
    is_structure = isinstance(data, (np.ndarray, list, tuple, dict))
    return is_structure and any(isinstance(first, np.ndarray) for first in keras.tree.flatten(data)[:1])


def _length(data: Any) -> int:
    return len(keras.tree.flatten(data)[0])
