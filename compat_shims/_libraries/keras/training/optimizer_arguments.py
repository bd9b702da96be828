"""Constructing and subclassing optimizers, which Keras 2.11 rewrote."""

from compat_shims._libraries.keras.training._common import HERE, OPTIMIZERS, old_base, old_constructors
from compat_shims.shim import Alias, Clue, Fallback, Meaning, Patch

_LEGACY = "keras.optimizers.legacy."
_STUBS = ("SGD", "RMSprop", "Adagrad", "Adam", "Ftrl")
_DROP_LEGACY = "drop `.legacy`, and replace decay= with keras.optimizers.schedules.InverseTimeDecay"

SHIMS = [
    *old_constructors("keras", "on_keras_3", ">=3"),
    *old_constructors("keras", "on_keras_2", ">=2.11,<3"),
    old_base("keras"),
    Patch(
        "keras.optimizers.Optimizer.apply",
        HERE + "hooks:accept_new_variables",
        versions=">=3",
        reason="An optimizer now serves only the variables of its first step.",
        fix="make one optimizer for each model, or call optimizer.build() with all the variables first",
        symptom="This optimizer can only be called for the variables it was originally built with",
    ),
    Patch(
        "keras.optimizers.schedules.LearningRateSchedule.step",
        HERE + "optimizers.schedules:allow_float_steps",
        per_file=True,
        mentioning="LearningRateSchedule",
        versions=">=3",
        reason="A schedule was given the step as a float, and now gets an integer.",
        fix='start __call__ with step = keras.ops.cast(step, "float32")',
        symptom="Value for attr 'T' of int64 is not in the list of allowed values",
    ),
    *(
        Meaning(
            _LEGACY + name,
            f"{HERE}optimizers.legacy:{name}",
            changed="3.0",
            reason="On Keras 3 the legacy optimizers only raise.",
            fix=_DROP_LEGACY,
            symptom="`keras.optimizers.legacy` is not supported in Keras 3",
        )
        for name in _STUBS
    ),
    Meaning(_LEGACY + "Optimizer", "keras.optimizers.Optimizer", changed="3.0", fix=_DROP_LEGACY),
    *(
        Fallback(_LEGACY + name, f"{HERE}optimizers.legacy:{name}", removed="3.0", fix=_DROP_LEGACY)
        for name in OPTIMIZERS
        if name not in _STUBS
    ),
    *(Alias("keras.optimizers." + name.lower(), "keras.optimizers." + name, removed="2.4") for name in OPTIMIZERS[:-1]),
    Fallback(
        "keras.optimizers.TFOptimizer",
        HERE + "optimizers.custom:TFOptimizer",
        removed="2.4",
        fix="use the Keras optimizer of the same name",
    ),
    Clue("keras", before="2.11", name="keras.optimizers", keyword="lr", accepted_until="3.0"),
    Clue("keras", before="2.11", name="keras.optimizers", keyword="decay", is_hint=True),
    Clue("keras", before="2.11", name="keras.optimizers.Nadam", keyword="schedule_decay"),
    Clue("keras", since="2.9", before="3.0", find=HERE + "clues:legacy_optimizers"),
    Clue("keras", since="2.3", find=HERE + "clues:standalone_learning_rate"),
]
