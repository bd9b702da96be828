"""The built-in optimizers: their old arguments, defaults and update formulas."""

import ast
from typing import Any, Iterator, List, Tuple

from compat_shims.shim import Adapt, Alias, Clue, Fallback, Hazard, Meaning, Rewrite
from compat_shims.toolkit import Source

_OPTIMIZERS = ("SGD", "RMSprop", "Adagrad", "Adadelta", "Adam", "Adamax", "Nadam", "Ftrl")
_LEGACY = "keras.optimizers.legacy."
_STUBS = ("SGD", "RMSprop", "Adagrad", "Adam", "Ftrl")
_DROP_LEGACY = "drop `.legacy`, and replace decay= with keras.optimizers.schedules.InverseTimeDecay"


def old_constructors(package: str, use: str, versions: str) -> List[Adapt]:
    return [
        Adapt(
            f"{package}.optimizers.{name}",
            f"{__name__}.constructors:{use}",
            changed="2.11",
            versions=versions,
            reason="The rewritten optimizers ignore or reject lr= and decay=, and some formulas and defaults differ.",
            fix="write learning_rate=, and replace decay= with keras.optimizers.schedules.InverseTimeDecay",
            keywords=("lr", "decay"),
            silent=True,
            symptom="Argument(s) not recognized: {'lr'",
        )
        for name in _OPTIMIZERS
    ]


def _legacy_optimizers(source: Source) -> Iterator[Tuple[Any, ...]]:
    """Keras 3 has the module and its base class, for code that only tests against them."""
    for use in source.uses:
        _, legacy, name = use.name.partition("keras.optimizers.legacy.")
        if legacy and not isinstance(use.node, ast.ImportFrom):
            yield (
                use.node.lineno,
                "uses keras.optimizers.legacy",
                name == "Optimizer" and not _is_base(source, use.node),
            )


def _is_base(source: Source, node: ast.AST) -> bool:
    return any(node in cls.bases for cls in source.nodes(ast.ClassDef))


SHIMS = [
    *old_constructors("keras", "on_keras_3", ">=3"),
    *old_constructors("keras", "on_keras_2", ">=2.11,<3"),
    *(
        Meaning(
            _LEGACY + name,
            f"{__name__}.legacy_classes:{name}",
            changed="3.0",
            reason="On Keras 3 the legacy optimizers only raise.",
            fix=_DROP_LEGACY,
            symptom="`keras.optimizers.legacy` is not supported in Keras 3",
        )
        for name in _STUBS
    ),
    Meaning(_LEGACY + "Optimizer", "keras.optimizers.Optimizer", changed="3.0", fix=_DROP_LEGACY),
    *(
        Fallback(_LEGACY + name, f"{__name__}.legacy_classes:{name}", removed="3.0", fix=_DROP_LEGACY)
        for name in _OPTIMIZERS
        if name not in _STUBS
    ),
    *(
        Adapt(
            "keras.optimizers." + name,
            f"{__name__}.legacy_classes:choose",
            changed="3.0",
            reason="Keras 2.11 to 2.15 could be asked for the legacy optimizer of a name.",
            fix="remove use_legacy_optimizer=",
            keywords=("use_legacy_optimizer",),
            for_old_code=True,
        )
        for name in ("get", "deserialize")
    ),
    *(
        Alias("keras.optimizers." + name.lower(), "keras.optimizers." + name, removed="2.4")
        for name in _OPTIMIZERS[:-1]
    ),
    # In Keras 2.12 these names are modules.
    *(
        Meaning("keras.optimizers." + name.lower(), "keras.optimizers." + name, changed="2.4", fix="write " + name)
        for name in _OPTIMIZERS[:-1]
    ),
    Adapt(
        "keras.optimizers.Optimizer.__setattr__",
        f"{__name__}.momentum:assign",
        changed="3.0",
        reason="A change of momentum or beta_1 no longer reaches a step that has been traced.",
        fix="make a new optimizer and compile again",
        silent=True,
        for_old_code=True,
    ),
    *(
        Adapt(
            "keras.optimizers." + name,
            f"{__name__}.late_optimizers:{name.lower()}",
            changed="3.0",
            reason=reason,
            fix=fix,
            for_old_code=True,
        )
        for name, reason, fix in [
            ("Lion", "The default rate was 0.0001, and is now 0.001.", "pass learning_rate=0.0001"),
            ("Adafactor", "An embedding's gradient was made dense first.", "convert it in train_step()"),
        ]
    ),
    Clue("keras", before="2.11", name="keras.optimizers.Nadam", keyword="schedule_decay"),
    Clue("keras", since="2.9", before="3.0", find=_legacy_optimizers),
    Hazard("keras", f"{__name__}.optimizer_rewrites:find", ">=3"),
    Rewrite("keras", f"{__name__}.optimizer_rewrites:for_any_keras", ">=2.4"),
    Rewrite("keras", f"{__name__}.optimizer_rewrites:rewrites", ">=3"),
    Rewrite("keras", f"{__name__}.optimizer_rewrites:of_decay", ">=3", proves_before="2.11"),
]
