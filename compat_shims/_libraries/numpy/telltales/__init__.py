"""For `check` and `fix`: calls that NumPy 1 accepted and later releases refuse, as far as their text shows it."""

from typing import Any

from compat_shims.shim import Hazard, Telltale
from compat_shims.toolkit import SILENT, UNKNOWN


def _sign(id: str, find: str, words: str, message: str, mend: str = "", **more: Any) -> Telltale:
    inside = f"{__name__}.refused_calls:"
    return Telltale("np." + id, inside + find, message, words.split(), mend=inside + mend if mend else None, **more)


SHIMS = [
    Hazard("numpy", f"{__name__}.old_results:find", rests_on="numpy<2.0"),
    _sign(
        "array.copy",
        "copies_forbidden",
        "copy=",
        "copy=False meant a copy only where one is needed, and now raises there.",
        "copied_if_needed",
        category=UNKNOWN,
    ),
    _sign("array.ragged", "ragged_rows", "array(", "Rows of different lengths no longer make an array.", "as_objects"),
    _sign(
        "array.ragged",
        "rows_of_any_length",
        "== texts_to_sequences",
        "If these rows differ in length: they no longer make an array.",
        category=UNKNOWN,
    ),
    _sign(
        "stack.iterables",
        "stacked_iterators",
        "stack(",
        "The arrays to stack have to be in a list or a tuple.",
        "as_list",
    ),
    _sign("sum.generator", "summed_generators", ".sum(", "np.sum no longer takes a generator.", "as_builtin_sum"),
    _sign(
        "fromstring.binary", "binary_strings", "fromstring", "np.fromstring no longer reads raw bytes.", "as_frombuffer"
    ),
    _sign(
        "linspace.num",
        "fractional_counts",
        "linspace",
        "The number of points has to be an int, and this is a float.",
        "as_int",
    ),
    _sign(
        "set_printoptions.threshold",
        "missing_thresholds",
        "set_printoptions",
        "The threshold has to be a number.",
        "as_largest_int",
    ),
    _sign(
        "old_keywords",
        "dropped_keywords",
        "numpy",
        "The installed NumPy no longer takes this keyword.",
        "with_todays_keywords",
    ),
    _sign(
        "star_import",
        "hidden_builtins",
        "max( min(",
        "The star import has replaced Python's function with NumPy's, which takes its second argument for an axis.",
        category=SILENT,
    ),
]
