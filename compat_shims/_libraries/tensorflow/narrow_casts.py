"""A float that does not fit a narrow integer type wrapped round, by way of int32.

That held up to TensorFlow 2.10 at least. By 2.15 most elements of a tensor stop at the limit instead, and the
last few still wrap. No program can count on that, so old code of either age gets the wrapping.
"""

from typing import Any, Optional

from compat_shims.shim import Patch
from compat_shims.toolkit import Call, Change, Code, Era, argument, caller_code, era_of, program_era, set_argument

_CHANGED = "2.15"
_NARROW = ("uint8", "int8", "uint16", "int16")
# A seeded graph does not count the operation of this name, since it did not have it.
EXTRA_OPERATION = "cast_for_wrapping"


def _old_era(code: Code) -> Optional[Era]:
    """A package that shows no age ran on the same TensorFlow as the program that uses it."""
    tensorflow, keras = era_of(code, "tensorflow"), era_of(code, "keras")
    if code.is_exempt_from(keras.library) or code.is_exempt_from(tensorflow.library):
        return None
    if code.is_installed and not (tensorflow.precedes(_CHANGED) or keras.is_old() or keras.is_modern()):
        tensorflow, keras = program_era("tensorflow"), program_era("keras")
    if tensorflow.precedes(_CHANGED):
        return tensorflow
    return keras if keras.is_old() and not tensorflow.follows(_CHANGED) else None


def _watch_casts(change: Change) -> None:
    """The cast may be in a package that is not read, so any old code is reason enough."""
    if change.code is not None and _old_era(change.code):
        for name in ("tf.cast", "tf.dtypes.cast", "tf.compat.v1.cast"):
            change.wrap(name, _cast)


def _cast(call: Call) -> Any:
    x, dtype = argument(call, 0, "x"), argument(call, 1, "dtype")
    if getattr(dtype, "__name__", getattr(dtype, "name", dtype)) not in _NARROW:
        return call.proceed()
    import tensorflow as tf

    source = getattr(x, "dtype", None)
    is_float = source is not None and tf.as_dtype(source).is_floating
    era = _old_era(caller_code("tensorflow")) if is_float else None
    if era is None:
        return call.proceed()
    whole = call.function(x, tf.int32, name=EXTRA_OPERATION)
    set_argument(call, 0, "x", whole)
    result = call.proceed()
    # In a graph, the values are not known yet.
    values = whole.numpy() if tf.executing_eagerly() and isinstance(whole, tf.Tensor) else None
    if values is None or (values != result.numpy()).any():
        call.note(because=era.because())
    return result


SHIMS = [
    Patch(
        "tf.cast.wrapping",
        _watch_casts,
        per_file=True,
        versions=">=" + _CHANGED,
        reason="A float that did not fit an 8-bit or 16-bit integer wrapped round, and now mostly stops at the limit.",
        fix="cast to tf.int32 first, or write tf.saturate_cast if you mean the values to stop",
    )
]
