"""A metric left out the masked steps. Keras 3 at first did so only where there were sample weights too."""

from typing import Any

from compat_shims._libraries.keras.shared import internals
from compat_shims.shim import Adapt
from compat_shims.toolkit import Call, argument, resolve, set_argument


def weigh_by_mask(call: Call) -> Any:
    mask = internals.keras_mask.get(argument(call, 1, "y_pred"))
    if mask is not None and argument(call, 2, "sample_weight") is None and call.era().is_old():
        call.note(because=call.era().because())
        set_argument(call, 2, "sample_weight", resolve("keras.ops.cast")(mask, call.instance.dtype))
    return call.proceed()


SHIMS = [
    Adapt(
        "keras.metrics.MeanMetricWrapper.update_state",
        weigh_by_mask,
        changed="3.0",
        versions=">=3,<3.12",
        reason="A metric left out the masked steps.",
        fix='pip install "keras>=3.12"',
        for_old_code=True,
    )
]
