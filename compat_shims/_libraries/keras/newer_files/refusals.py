"""The error for a file that the installed Keras cannot express."""

from contextlib import contextmanager
from typing import Iterator, Sequence

from compat_shims._libraries.keras.newer_files import flavour
from compat_shims.toolkit import Refusal, deliberate

_MOST_NAMES = 12


class Inexpressible(ValueError):
    """Its text already names the layer, option or weight."""


class UnknownObject(Inexpressible):
    """A class or function that neither Keras nor the caller has."""


@contextmanager
def explained(what: str, writer: str = "Keras 3") -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, Inexpressible) else f"{type(error).__name__}: {error}"
        reader = flavour.name_of(flavour.is_bundled())
        text = f"compat_shims: {what} was written by {writer}, and cannot be opened on {reader}. {cause}"
        if reader == "tf-keras":
            text += "\nSet COMPAT_SHIMS_ENGINE=keras to run the program on Keras 3, where the file opens."
        raise deliberate(ValueError(text)) from error


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Say which layer an error of Keras's or TensorFlow's belongs to."""
    try:
        yield
    except (Inexpressible, Refusal):
        raise
    except Exception as error:
        raise Inexpressible(f"{subject} cannot be rebuilt. {type(error).__name__}: {error}") from error


def listed(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMES
    return ", ".join(names[:_MOST_NAMES]) + (f" and {rest} more" if rest > 0 else "")
