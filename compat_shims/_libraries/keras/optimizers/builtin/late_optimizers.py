"""Lion and Adafactor, which came with Keras 2's last releases."""

from functools import partial
from typing import Any

from compat_shims._libraries.keras.shared.training_era import predates
from compat_shims._libraries.keras.shared.user_objects import override
from compat_shims.toolkit import Call, require


def lion(call: Call) -> Any:
    if not call.args and "learning_rate" not in call.kwargs and predates(call.era(), "3.0", "Lion's default rate"):
        call.note(because=call.era().because())
        call.kwargs["learning_rate"] = 1e-4
    return call.proceed()


def adafactor(call: Call) -> None:
    call.proceed()
    if call.era().precedes("3.0"):
        override(call.instance, "update_step", partial(_on_sums, call, call.instance.update_step))


def _on_sums(call: Call, step: Any, gradient: Any, variable: Any, rate: Any) -> Any:
    if hasattr(gradient, "indices"):
        call.note()
        gradient = require("tensorflow").convert_to_tensor(gradient)
    return step(gradient, variable, rate)
