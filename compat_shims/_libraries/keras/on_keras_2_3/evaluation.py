"""Keras 2.3 does not average over the batches when it evaluates with a generator or a number of steps."""

from typing import Any, List

import numpy as np
import tensorflow as tf

from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call, argument, set_argument, warn


class _Batches:
    def __init__(self) -> None:
        self.results: List[List[float]] = []
        self.sizes: List[int] = []

    def add(self, results: Any, size: int) -> Any:
        self.results.append(np.ravel(results).tolist())
        self.sizes.append(size)
        return results

    def in_place_of(self, given: Any, call: Call) -> Any:
        """Each metric keeps its own running mean, and the loss does not."""
        loss = np.average([results[0] for results in self.results], weights=self.sizes)
        means = [loss, *self.results[-1][1:]]
        if np.allclose(means, given, atol=0, equal_nan=True):
            return given
        era = call.era()
        if not era.precedes("2.3"):
            warn(
                "keras.Model.evaluate",
                "With a generator or a number of steps, Keras 2.3 takes the loss, and so val_loss, from the last batch "
                "alone. To get the mean that Keras 2.2 gave, add the comment `# compat-shims: keras<2.3`.",
            )
            return given
        call.note(because=era.because())
        return means if isinstance(given, list) else loss


def with_generator(call: Call) -> Any:
    model, batches = call.args[0], _Batches()
    test_on_batch = model.test_on_batch

    def test_and_record(x: Any, *args: Any, **kwargs: Any) -> Any:
        # A model that reads from tensors is fed nothing.
        arrays = [] if x is None else tf.nest.flatten(x)
        return batches.add(test_on_batch(x, *args, **kwargs), arrays[0].shape[0] if arrays else 1)

    override(model, "test_on_batch", test_and_record)
    try:
        return batches.in_place_of(call.proceed(), call)
    finally:
        del vars(model)["test_on_batch"]


def with_steps(call: Call) -> Any:
    if call.kwargs.get("steps") is None:
        return call.proceed()
    step, batches = argument(call, 1, "f"), _Batches()
    set_argument(call, 1, "f", lambda inputs: batches.add(step(inputs), 1))
    return batches.in_place_of(call.proceed(), call)
