"""The keys of a model's logs, which date the code that reads them."""

from typing import Any, Callable, Iterator, Tuple

from compat_shims._libraries.keras.training._common import HERE
from compat_shims.shim import Clue

# What a metric is asked for by, and what Keras before 2.3 logged it as.
OLD_LOG_NAMES = {
    "accuracy": "acc",
    "mae": "mean_absolute_error",
    "mse": "mean_squared_error",
    "mape": "mean_absolute_percentage_error",
    "msle": "mean_squared_logarithmic_error",
}


def trait(verb: str, key: str) -> str:
    """A program "asks for" a metric, "reads" its key, "needs" a key or else fails, or "is ready for" an old key."""
    return f"{verb} {key!r}"


def _finder(function: str, *arguments: str) -> Callable[[Any], Any]:
    return lambda source: source.implementation(HERE + "log_keys:" + function)(source, *arguments)


def _renamed(new: str, old: str) -> Iterator[Clue]:
    yield Clue("keras", trait=trait("asks for", new), find=_finder("asks_for", new), mentioning=_quoted(new))
    yield Clue("keras", trait=trait("reads", new), find=_finder("reads", new), mentioning=_endings(new))
    yield Clue("keras", trait=trait("needs", old), find=_finder("needs", old), mentioning=_endings(old))
    for find, words in ((_finder("reads", new), _endings(new)), (_finder("names", old), (*_endings(old), old + "("))):
        yield Clue("keras", trait=trait("is ready for", old), find=find, mentioning=words)


def _quoted(word: str) -> Tuple[str, ...]:
    return f'"{word}"', f"'{word}'"


def _endings(key: str) -> Tuple[str, ...]:
    return tuple(key + end for end in "\"':}")


SHIMS = [
    *(clue for new, old in {**OLD_LOG_NAMES, "learning_rate": "lr"}.items() for clue in _renamed(new, old)),
    *(
        Clue(
            "keras",
            before="2.3",
            find=_finder("expects", old),
            mentioning=_endings(old),
            given=trait("asks for", new),
            unless=trait("is ready for", old),
        )
        for new, old in OLD_LOG_NAMES.items()
    ),
    Clue(
        "keras",
        before="3.0",
        find=_finder("expects", "lr"),
        mentioning=_quoted("lr"),
        unless=trait("is ready for", "lr"),
    ),
    Clue(
        "keras",
        since="2.3",
        find=_finder("expects_accuracy"),
        mentioning=_endings("accuracy"),
        unless=trait("needs", "acc"),
    ),
]
