"""An optimizer's `lr` and `decay`, and schedules that compute with the step as a float."""

from typing import Any, Iterator, Tuple

from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.user_objects import is_users
from compat_shims.shim import Clue, Fallback, Hazard, Patch, Rewrite, Step
from compat_shims.toolkit import Call, Change, Rank, Source, deliberate, require, resolve

_OPTIMIZER = "keras.optimizers.Optimizer."
_USE_A_SCHEDULE = "use keras.optimizers.schedules.InverseTimeDecay and read optimizer.learning_rate"


def _allow_float_steps(change: Change) -> None:
    change.wrap(_OPTIMIZER + "_get_current_learning_rate", _retry_with_float_step)


def _retry_with_float_step(call: Call) -> Any:
    """The integer is tried first, so a schedule that works today computes what it does today."""
    optimizer = call.instance
    try:
        return call.proceed()
    except Exception:
        if not _is_users_schedule(internals.learning_rate(optimizer)):
            raise
    step = resolve("keras.ops.cast")(internals.iterations(optimizer), "float32")
    try:
        rate = internals.learning_rate(optimizer)(step)
    except Exception as error:
        # The fault is the schedule's, and not the shim's.
        deliberate(error)
        raise
    call.note()
    return rate


def needs_float_steps(rate: Any) -> bool:
    """For Keras 2.11 to 2.15, whose optimizers call the schedule as they are made."""
    return _is_users_schedule(rate) and not _takes(rate, "int64") and _takes(rate, "float32")


def _takes(schedule: Any, dtype: str) -> bool:
    try:
        schedule(require("tensorflow").zeros((), dtype))
    except Exception:
        return False
    return True


def _is_users_schedule(rate: Any) -> bool:
    return is_users(type(rate)) and any(base.__name__ == "LearningRateSchedule" for base in type(rate).__mro__)


def _optimizer_lr(source: Source) -> Iterator[Tuple[Any, ...]]:
    for node in source.facts.attributes.get("lr", ()):
        if any(path.endswith(".optimizer") or ".optimizers." in path for path in source.own_paths(node.value)):
            rank = source.rank_of(node, False)
            if rank:
                yield node.lineno, "uses an optimizer's lr", rank < Rank.PROOF


def _standalone_learning_rate(source: Source) -> Iterator[Tuple[Any, ...]]:
    """tf.keras took this keyword some releases earlier, so only `keras` itself counts."""
    for use in source.uses:
        if use.call and use.name.startswith("keras.optimizers."):
            if any(each.arg == "learning_rate" for each in use.call.keywords):
                yield use.node.lineno, "passes learning_rate="


def _passes_decay(source: Source) -> Iterator[Tuple[Any, ...]]:
    """The legacy optimizers took it to the end. `fix` moves it to `with_decay`, where it is as much of a hint."""
    for use in source.facts.uses:
        is_taker = "keras.optimizers." in use.name or use.name.endswith("legacy_helpers.with_decay")
        if is_taker and use.call and not use.conditional and ".legacy." not in use.name:
            yield from ((each.value.lineno, "passes decay=") for each in use.call.keywords if each.arg == "decay")


SHIMS = [
    Fallback(
        _OPTIMIZER + "lr",
        f"{__name__}.rate_and_decay:lr",
        removed="3.0",
        fix="write optimizer.learning_rate",
        settable=True,
    ),
    Step(
        _OPTIMIZER + "lr.assignment",
        f"{__name__}.rate_and_decay:assign_lr",
        of="keras.lr_assignment",
        removed="3.0",
        reason="Keras 3 never reads what is assigned to optimizer.lr.",
        fix="write optimizer.learning_rate",
    ),
    Step(
        _OPTIMIZER + "lr.presence",
        f"{__name__}.rate_and_decay:expose_lr",
        of="keras.old_optimizer",
        removed="3.0",
        reason="Old callbacks ask whether the optimizer has an lr before they use it.",
        fix="write optimizer.learning_rate",
    ),
    *(
        Fallback(
            _OPTIMIZER + name, f"{__name__}.rate_and_decay:{name.lstrip('_')}", removed=removed, fix=_USE_A_SCHEDULE
        )
        for name, removed in [("decay", "2.11"), ("initial_decay", "2.4"), ("_decayed_lr", "2.11")]
    ),
    Patch(
        "keras.optimizers.schedules.LearningRateSchedule.step",
        _allow_float_steps,
        per_file=True,
        mentioning="LearningRateSchedule",
        versions=">=3",
        reason="A schedule was given the step as a float, and now gets an integer.",
        fix='start __call__ with step = keras.ops.cast(step, "float32")',
        symptom="Value for attr 'T' of int64 is not in the list of allowed values",
    ),
    Clue("keras", before="2.11", name="keras.optimizers", keyword="lr", accepted_until="3.0"),
    Clue("keras", before="2.11", find=_passes_decay, mentioning=("decay",), is_hint=True),
    Clue("keras", since="2.3", find=_standalone_learning_rate),
    Clue("keras", before="3.0", find=_optimizer_lr, mentioning=(".lr",)),
    Clue("keras", before="2.11", attribute="_decayed_lr"),
    Hazard("keras", f"{__name__}.lr_rewrites:find_assignments", ">=3"),
    Rewrite("keras", f"{__name__}.lr_rewrites:rewrites"),
]
