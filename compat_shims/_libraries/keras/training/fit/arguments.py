"""The arguments of `fit` and its kin, in Keras 2's order and in forms that every later release takes."""

import math
from typing import Any

from compat_shims._libraries.keras.training.fit import batches
from compat_shims.toolkit import Call

WORKERS = ("max_queue_size", "workers", "use_multiprocessing")
FIT = (
    *("x", "y", "batch_size", "epochs", "verbose", "callbacks", "validation_split", "validation_data", "shuffle"),
    *("class_weight", "sample_weight", "initial_epoch", "steps_per_epoch", "validation_steps"),
    *("validation_batch_size", "validation_freq", *WORKERS),
)
EVALUATE = ("x", "y", "batch_size", "verbose", "sample_weight", "steps", "callbacks")
PREDICT = ("x", "batch_size", "verbose", "steps", "callbacks", *WORKERS)


def plain_arguments(call: Call, *step_counts: str) -> None:
    kwargs = call.kwargs
    for name in step_counts:
        if kwargs.get(name) is not None and not hasattr(kwargs[name], "__index__"):
            call.note(f"Rounding {name}= up to a whole number.")
            kwargs[name] = math.ceil(kwargs[name])
    for name in ("x", "y", "sample_weight"):
        kwargs.update({name: _arrays(call, kwargs[name], name)} if name in kwargs else {})
    validation = kwargs.get("validation_data")
    if isinstance(validation, (list, tuple)) and any(map(batches.is_plain_list, validation)):
        kwargs["validation_data"] = tuple(_arrays(call, *each) for each in zip(validation, ("x", "y", "sample_weight")))


def _arrays(call: Call, data: Any, name: str) -> Any:
    if not batches.is_plain_list(data):
        return data
    call.note("Reading Python lists of numbers as arrays.")
    count = len(getattr(call.instance, "inputs" if name == "x" else "outputs", None) or ())
    return [batches.as_arrays(each) for each in data] if len(data) == count > 1 else batches.as_arrays(data)
