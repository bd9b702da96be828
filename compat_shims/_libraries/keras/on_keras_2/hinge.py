"""The hinge losses of standalone Keras before 2.3 took their labels as they were."""

from typing import Any

from compat_shims._libraries.keras.shared.training_era import predates_standalone
from compat_shims.toolkit import Call


def keep_labels(call: Call) -> Any:
    era = call.era()
    if not predates_standalone(era, "2.3", "How a hinge loss reads the label 0"):
        return call.proceed()
    call.note(because=era.because())
    return call.args[0]
