"""What the training entries share, among themselves and with tf-keras."""

from typing import List

from compat_shims.shim import Adapt

HERE = ".keras_training."
OPTIMIZERS = ("SGD", "RMSprop", "Adagrad", "Adadelta", "Adam", "Adamax", "Nadam", "Ftrl")


def old_constructors(package: str, use: str, versions: str) -> List[Adapt]:
    return [
        Adapt(
            f"{package}.optimizers.{name}",
            f"{HERE}optimizers.construction:{use}",
            changed="2.11",
            versions=versions,
            reason="The rewritten optimizers ignore or reject lr= and decay=, and some formulas and defaults differ.",
            fix="write learning_rate=, and replace decay= with keras.optimizers.schedules.InverseTimeDecay",
            keywords=("lr", "decay"),
            silent=True,
            symptom="Argument(s) not recognized: {'lr'",
        )
        for name in OPTIMIZERS
    ]


def old_base(package: str) -> Adapt:
    return Adapt(
        package + ".optimizers.Optimizer",
        HERE + "optimizers.subclassing:on_old_base",
        changed="2.11",
        reason="The base class no longer calls get_updates() or _resource_apply_dense().",
        fix="write the rule as build() and update_step()",
        symptom="missing 1 required positional argument: 'learning_rate'",
    )
