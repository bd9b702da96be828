"""Whether masked steps count in the average of a loss."""

import sys
from typing import Any

from compat_shims._libraries.keras.shared import age
from compat_shims._libraries.keras.shared.training_era import is_standalone, predates
from compat_shims.toolkit import Call, Era


def counts_masked_steps(era: Era) -> bool:
    """They were left out by Keras itself until 2.3, and again by every Keras from 2.11."""
    subject = "The average of a masked loss"
    if is_standalone(era) and not era.follows("2.3"):
        predates(era, "2.3", subject)
        return False
    return predates(era, "2.11", subject)


def on_keras_2(call: Call) -> Any:
    losses, weights, mask, _ = call.args
    era = age.era_of(call)
    if mask is None or not counts_masked_steps(era):
        return call.proceed()
    call.note("Counting masked steps in the average of the loss.", because=era.because())
    return sys.modules[call.function.__module__].apply_mask(losses, weights, mask)
