"""Code that does arithmetic on its caller's operands, and so has to follow the rules of its caller's age."""

from types import FrameType

_PACKAGES = ("numpy.", "pandas.", "tensorflow.python.autograph.")
# Outside NumPy: the operators of pandas, and what makes the calls in a `tf.function`.
_MODULES = (
    "pandas.core.arraylike",
    "pandas.core.computation.expressions",
    "pandas.core.ops.array_ops",
    "pandas.core.roperator",
    "tensorflow.python.autograph.impl.api",
)
# It has `mean` and `std`, which run very often and give the same by either rule.
_REDUCTIONS = "numpy._core._methods"


def is_go_between(frame: FrameType) -> bool:
    module = _module_of(frame)
    return (module.startswith("numpy.") and module != _REDUCTIONS) or module in _MODULES


def behind(frame: FrameType) -> FrameType:
    """The frame that a go-between works for, or else the frame itself."""
    if is_go_between(frame):
        while frame.f_back is not None and _module_of(frame).startswith(_PACKAGES):
            frame = frame.f_back
    return frame


def _module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))
