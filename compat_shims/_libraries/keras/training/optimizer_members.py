"""Attributes and methods that optimizers no longer have."""

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Adapt, Clue, Fallback, Patch

_OPTIMIZER = "keras.optimizers.Optimizer."
_USE_A_TAPE = "compute the gradients with tf.GradientTape and call apply_gradients()"
_USE_A_SCHEDULE = "use keras.optimizers.schedules.InverseTimeDecay and read optimizer.learning_rate"
_USE_VARIABLES = "read optimizer.variables"

SHIMS = [
    Fallback(
        _OPTIMIZER + "lr",
        HERE + "optimizers.members:lr",
        removed="3.0",
        fix="write optimizer.learning_rate",
        settable=True,
    ),
    *(
        Fallback(_OPTIMIZER + name, f"{HERE}optimizers.members:{use}", removed=removed, fix=fix)
        for name, use, removed, fix in [
            ("decay", "decay", "2.11", _USE_A_SCHEDULE),
            ("initial_decay", "initial_decay", "2.4", _USE_A_SCHEDULE),
            ("_decayed_lr", "decayed_lr", "2.11", _USE_A_SCHEDULE),
            ("_name", "name", "2.11", "write optimizer.name"),
            ("weights", "weights", "2.11", _USE_VARIABLES),
            ("get_weights", "get_weights", "2.11", _USE_VARIABLES),
            ("get_slot", "get_slot", "2.11", _USE_VARIABLES),
            ("get_slot_names", "get_slot_names", "2.11", _USE_VARIABLES),
            ("minimize", "minimize", "3.0", _USE_A_TAPE),
            ("get_gradients", "get_gradients", "2.11", _USE_A_TAPE),
            ("get_updates", "get_updates", "2.11", _USE_A_TAPE),
        ]
    ),
    Patch(
        _OPTIMIZER + "variables",
        HERE + "hooks:callable_variables",
        mentioning=".variables()",
        per_file=True,
        versions=">=3",
        reason="optimizer.variables was a method, and is now a list.",
        fix=_USE_VARIABLES,
        symptom="'list' object is not callable",
    ),
    Adapt(
        _OPTIMIZER + "__setattr__",
        HERE + "optimizers.momentum:assign",
        changed="3.0",
        reason="A change of momentum or beta_1 no longer reaches a step that has been traced.",
        fix="make a new optimizer and compile again",
        silent=True,
        for_old_code=True,
    ),
    Clue("keras", before="3.0", find=HERE + "clues:optimizer_lr", mentioning=(".lr",)),
    Clue("keras", before="2.11", attribute="_decayed_lr"),
    Clue("keras", before="2.11", attribute="get_updates", keyword="params"),
]
