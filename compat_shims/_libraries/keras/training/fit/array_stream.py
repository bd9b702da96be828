"""Given arrays and a number of steps, tf.keras of TensorFlow 2 drew its batches from one stream, across the epochs."""

import math
from typing import Any

import keras
from keras.src.trainers.data_adapters.array_data_adapter import ArrayDataAdapter, can_convert_arrays

from compat_shims._libraries.keras.shared.training_era import era_of
from compat_shims._libraries.keras.training.fit.array_steps import TAKEN, split
from compat_shims.toolkit import Call, require


class _Passes(ArrayDataAdapter):
    def _tf_shuffle(self, indices: Any) -> Any:
        """Keras's own gives every pass of one dataset the same order."""
        return require("tensorflow").random.shuffle(indices)


def read_on_across_epochs(call: Call) -> None:
    """The stream held one pass for each epoch. Keras 3 ends an epoch wherever a pass ends."""
    kwargs, era = call.kwargs, era_of(call)
    steps, epochs, first = kwargs.get("steps_per_epoch") or 0, kwargs.get("epochs", 1), kwargs.get("initial_epoch", 0)
    if steps < 1 or kwargs.get("x") is None or not can_convert_arrays((kwargs["x"], kwargs.get("y"))):
        return
    if epochs < 2 or keras.backend.backend() != "tensorflow":
        return
    arrays, validation = split(kwargs)
    options = {name: kwargs.get(name) for name in ("batch_size", "class_weight")}
    adapter = _Passes(*arrays, steps=steps, shuffle=kwargs.get("shuffle", True), **options)
    if adapter.num_batches % steps == 0 or steps * (epochs - first) <= adapter.num_batches:
        return
    call.note("An epoch reads on in the arrays from where the last one stopped.", because=era.because())
    total = adapter.num_batches * epochs
    stream = (
        adapter.get_tf_dataset().repeat(epochs).apply(require("tensorflow").data.experimental.assert_cardinality(total))
    )
    kwargs.update(TAKEN, x=stream, validation_data=validation, class_weight=None, shuffle=False)
    # Training ended with the stream.
    kwargs["epochs"] = min(epochs, first + math.ceil(total / steps))
