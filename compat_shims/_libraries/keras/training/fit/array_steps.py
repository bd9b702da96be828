"""Given arrays and a number of steps, standalone Keras ran every step on all of the data."""

from itertools import repeat
from typing import Any

import keras
import numpy as np

from compat_shims._libraries.keras.shared.training_era import era_of, predates_standalone
from compat_shims.toolkit import Call


def for_fit(call: Call) -> None:
    from keras.src.trainers.data_adapters.array_slicing import train_validation_split

    kwargs = call.kwargs
    if not _takes_all_data(call, "steps_per_epoch"):
        return
    batch = tuple(kwargs.pop(name, None) for name in ("x", "y", "sample_weight"))
    split = kwargs.pop("validation_split", None)
    if split and kwargs.get("validation_data") is None:
        batch, kwargs["validation_data"] = train_validation_split(batch, split)
    kwargs["x"] = repeat(batch)
    if _are_arrays(kwargs.get("validation_data")):
        kwargs.update(validation_batch_size=_length(kwargs["validation_data"]), validation_steps=None)


def for_evaluate(call: Call) -> None:
    if _takes_all_data(call, "steps"):
        call.kwargs.update(batch_size=_length(call.kwargs["x"]), steps=None)


def for_predict(call: Call) -> None:
    if _takes_all_data(call, "steps"):
        call.kwargs["x"] = repeat((call.kwargs["x"],))


def _takes_all_data(call: Call, steps: str) -> bool:
    kwargs, era = call.kwargs, era_of(call)
    if (kwargs.get(steps) or 1) == 1 or kwargs.get("batch_size") or not _are_arrays(kwargs.get("x")):
        return False
    if not predates_standalone(era, "2.4", f"The meaning of {steps}= for arrays"):
        return False
    call.note(f"With {steps}=, each step takes all of the data.", because=era.because())
    return True


def _are_arrays(data: Any) -> bool:
    return isinstance(data, (np.ndarray, list, tuple, dict)) and isinstance(keras.tree.flatten(data)[0], np.ndarray)


def _length(data: Any) -> int:
    return len(keras.tree.flatten(data)[0])
