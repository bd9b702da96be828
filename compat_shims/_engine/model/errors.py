"""How a shim says no, and how our words get into the error that the user sees."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypeVar

    Error = TypeVar("Error", bound=BaseException)


class NotApplicable(Exception):
    """This shim does not fit the installed versions; the next one is tried, and nothing is logged."""


class Unavailable(Exception):
    """The shim would fit but cannot work here. The message, with cause and cure, is added to the user's error."""


class Refusal(RuntimeError):
    """Going on could give wrong numbers."""


def deliberate(error: "Error") -> "Error":
    """Mark an error that a shim means the user to get, as opposed to a fault in the shim."""
    error.__dict__["_compat_shims_deliberate"] = True
    return error


def is_deliberate(error: BaseException) -> bool:
    return isinstance(error, Refusal) or "_compat_shims_deliberate" in error.__dict__


def amended(error: "Error", text: str) -> "Error":
    """The same error, so that handlers still catch it, with our text after its own."""
    text = text if text.startswith("compat_shims: ") else "compat_shims: " + text
    if text not in str(error):
        message = f"{error}\n{text}"
        error.args = (message,)
        if isinstance(error, ImportError):
            error.msg = message
    return error


def drop_our_frame(error: BaseException) -> None:
    """Takes effect at a bare `raise`, from Python 3.11 on."""
    traceback = error.__traceback__
    while traceback is not None and traceback.tb_frame.f_globals.get("__name__", "").startswith(
        "compat_shims._engine."
    ):
        traceback = traceback.tb_next
    error.__traceback__ = traceback
