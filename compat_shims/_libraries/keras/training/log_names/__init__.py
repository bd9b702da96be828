"""The keys of a model's logs, which date the code that reads them."""

from typing import Any, Callable, Iterator, Tuple

from compat_shims._libraries.keras.shared.training_era import compiled_by_old_code
from compat_shims.shim import Adapt, Clue, Rewrite
from compat_shims.toolkit import Call, Era, Source, program_era

# What a metric is asked for by, and what Keras before 2.3 logged it as.
OLD_LOG_NAMES = {
    "accuracy": "acc",
    "mae": "mean_absolute_error",
    "mse": "mean_squared_error",
    "mape": "mean_absolute_percentage_error",
    "msle": "mean_squared_logarithmic_error",
}


def _trait(verb: str, key: str) -> str:
    """A program "asks for" a metric, "reads" its key, "needs" a key or else fails, or "is ready for" an old key."""
    return f"{verb} {key!r}"


def shows(era: Era, verb: str, key: str) -> bool:
    """Whether the code, or the user's program around it, does something with a key of the logs."""
    return any(_trait(verb, key) in each.traits for each in (era, program_era("keras")))


def _log_as_lr(call: Call) -> Any:
    result = call.proceed()
    logs = call.args[1] if len(call.args) > 1 else call.kwargs.get("logs")
    if logs and "learning_rate" in logs and compiled_by_old_code(call.instance.model):
        if not shows(call.era(), "reads", "learning_rate"):
            call.note("Logging the learning rate as 'lr'.")
            logs["lr"] = logs.pop("learning_rate")
    return result


def _finder(function: str, *arguments: str) -> Callable[[Source], Any]:
    return lambda source: source.implementation(f"{__name__}.log_keys:{function}")(source, *arguments)


def _renamed(new: str, old: str) -> Iterator[Clue]:
    yield Clue("keras", trait=_trait("asks for", new), find=_finder("asks_for", new), mentioning=_quoted(new))
    yield Clue("keras", trait=_trait("reads", new), find=_finder("reads", new), mentioning=_endings(new))
    yield Clue("keras", trait=_trait("needs", old), find=_finder("needs", old), mentioning=_endings(old))
    for find, words in ((_finder("reads", new), _endings(new)), (_finder("names", old), (*_endings(old), old + "("))):
        yield Clue("keras", trait=_trait("is ready for", old), find=find, mentioning=words)


def _quoted(word: str) -> Tuple[str, ...]:
    return f'"{word}"', f"'{word}'"


def _endings(key: str) -> Tuple[str, ...]:
    return tuple(key + end for end in "\"':}")


SHIMS = [
    *(
        Adapt(
            f"keras.callbacks.{name}.on_epoch_end",
            _log_as_lr,
            changed="3.0",
            reason="Keras 3 logs the learning rate as 'learning_rate'.",
            fix="read logs['learning_rate']",
            symptom="KeyError: 'lr'",
            for_old_code=True,
        )
        for name in ("ReduceLROnPlateau", "LearningRateScheduler")
    ),
    *(clue for new, old in {**OLD_LOG_NAMES, "learning_rate": "lr"}.items() for clue in _renamed(new, old)),
    *(
        Clue(
            "keras",
            before="2.3",
            find=_finder("expects", old),
            mentioning=_endings(old),
            given=_trait("asks for", new),
            unless=_trait("is ready for", old),
        )
        for new, old in OLD_LOG_NAMES.items()
    ),
    Clue(
        "keras",
        before="3.0",
        find=_finder("expects", "lr"),
        mentioning=_quoted("lr"),
        unless=_trait("is ready for", "lr"),
    ),
    Clue(
        "keras",
        since="2.3",
        find=_finder("expects_accuracy"),
        mentioning=_endings("accuracy"),
        unless=_trait("needs", "acc"),
    ),
    Rewrite("keras", f"{__name__}.accuracy_rewrite:rewrites"),
]
