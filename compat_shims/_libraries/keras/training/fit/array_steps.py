"""Arrays with a number of steps, or beside a generator.

Standalone Keras and TensorFlow 1's graphs ran every step on all of the data.
"""

from itertools import chain, islice, repeat
from typing import Any, Dict, Tuple

import numpy as np

from compat_shims._libraries.keras.shared.any_engine import tree
from compat_shims._libraries.keras.shared.graph_mode import asks_for_eager
from compat_shims._libraries.keras.shared.training_era import era_of, is_standalone, predates
from compat_shims._libraries.keras.training.fit.batches import plain_batch
from compat_shims.toolkit import Call, caller_era

TAKEN = {"y": None, "sample_weight": None, "validation_split": 0.0}


def for_fit(call: Call) -> None:
    kwargs = call.kwargs
    if not _takes_all_data(call, "steps_per_epoch"):
        return
    batch, validation = split(kwargs)
    kwargs.update(TAKEN, x=repeat(batch), validation_data=validation)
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
    if hasattr(x, "on_epoch_end") and hasattr(x, "__getitem__"):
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
    return int(np.shape(tree().flatten(plain_batch(batch))[0])[0])


def for_evaluate(call: Call) -> None:
    if _takes_all_data(call, "steps"):
        call.kwargs.update(batch_size=_length(call.kwargs["x"]), steps=None)


def for_predict(call: Call) -> None:
    if _takes_all_data(call, "steps"):
        call.kwargs["x"] = repeat((call.kwargs["x"],))


def split(kwargs: Dict[str, Any]) -> Tuple[Any, Any]:
    """The arrays to train on, and the validation data."""
    arrays = tuple(kwargs.get(name) for name in ("x", "y", "sample_weight"))
    if not kwargs.get("validation_split") or kwargs.get("validation_data") is not None:
        return arrays, kwargs.get("validation_data")
    end = int(_length(arrays) * (1.0 - kwargs["validation_split"]))
    return _rows(arrays, slice(end)), _rows(arrays, slice(end, None))


def _rows(arrays: Any, rows: slice) -> Any:
    return tree().map_structure(lambda array: None if array is None else array[rows], arrays)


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
    return is_structure and any(isinstance(first, np.ndarray) for first in tree().flatten(data)[:1])


def _length(data: Any) -> int:
    return len(tree().flatten(data)[0])
