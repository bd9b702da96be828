"""Calls that NumPy 1 accepted, and that later releases refuse or answer otherwise."""

from functools import partial
from importlib import import_module
from typing import Any

from compat_shims.shim import Patch
from compat_shims.toolkit import Change

# Functions that begin by making arrays of their arguments, and in which an array of objects is of use.
_TAKING_RAGGED = """array asarray asanyarray copy shape save savez savez_compressed reshape squeeze transpose
expand_dims take delete append array_split split unique sum mean average add subtract multiply divide
random.permutation random.choice"""
_TRANSFORMS = " ".join(f"fft.{kind}fft{axes}" for kind in ("", "i", "r", "ir") for axes in ("", "2", "n"))


def _restore(functions: str, old_way: str, change: Change) -> None:
    from compat_shims._libraries.numpy.shared import by_age

    module, _, name = old_way.partition(":")
    by_age.give_old_code(change, functions.split(), getattr(import_module(f"{__name__}.{module}"), name))


def _old(id: str, functions: str, old_way: str, changed: str, reason: str, fix: str, **more: Any) -> Patch:
    apply = partial(_restore, functions, old_way)
    return Patch("np." + id, apply, beside_old_code=True, versions=">=" + changed, reason=reason, fix=fix, **more)


SHIMS = [
    _old(
        "array.copy",
        "array",
        "conversions:copy_if_needed",
        "2.0",
        "copy=False meant a copy only where one is needed, and now forbids one.",
        "write np.asarray(a)",
        symptom="Unable to avoid copy while creating an array as requested",
    ),
    _old(
        "array.ragged",
        _TAKING_RAGGED,
        "conversions:ragged_as_objects",
        "1.24",
        "Sequences of different lengths made an array of objects.",
        "make the array with np.array(rows, dtype=object)",
        symptom="The requested array has an inhomogeneous shape",
    ),
    _old(
        "array.out_of_bounds",
        "array asarray full full_like",
        "conversions:wrap_around",
        "2.0",
        "A Python integer that did not fit the dtype wrapped around.",
        "write np.array(values).astype(dtype)",
    ),
    _old(
        "stack.iterables",
        "stack vstack hstack dstack column_stack",
        "conversions:any_iterable",
        "1.24",
        "The arrays could come from any iterable, such as a map or a dict's values.",
        "pass a list",
        symptom='arrays to stack must be passed as a "sequence" type',
    ),
    _old("sum.generator", "sum", "conversions:sum_generator", "2.4", "It summed a generator.", "use the built-in sum"),
    _old(
        "fromstring.binary",
        "fromstring",
        "conversions:from_bytes",
        "2.3",
        "Without sep=, it read raw bytes.",
        "write np.frombuffer(data, dtype).copy()",
        symptom="The binary mode of fromstring is removed",
    ),
    _old("linspace.num", "linspace", "loose_arguments:whole_count", "1.18", "num could be a float.", "write int(num)"),
    _old(
        "bincount.floats",
        "bincount",
        "loose_arguments:whole_bins",
        "2.1",
        "A list of floats was cast to integers.",
        "pass integers",
    ),
    _old(
        "delete.indices",
        "delete",
        "loose_arguments:whole_indices",
        "1.19",
        "The indices could be floats, as those in np.array([]) are.",
        "pass integers",
    ),
    _old(
        "set_printoptions.threshold",
        "set_printoptions",
        "loose_arguments:no_threshold",
        "1.16",
        "threshold=np.nan printed arrays in full.",
        "pass threshold=sys.maxsize",
    ),
    _old(
        "nonzero.scalar",
        "nonzero where",
        "loose_arguments:scalar_as_vector",
        "2.1",
        "A scalar counted as an array of one element.",
        "write np.nonzero(np.atleast_1d(a))",
    ),
    _old(
        "cross.planar",
        "cross",
        "loose_arguments:planar_vectors",
        "2.5",
        "A vector of two elements had a third that was 0.",
        "write a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]",
    ),
    _old(
        "old_keywords",
        "reshape percentile quantile nanpercentile nanquantile histogram histogram2d histogramdd unravel_index "
        "corrcoef save",
        "loose_arguments:old_keywords",
        "1.21",
        "NumPy has dropped the keywords newshape, interpolation, normed, dims, bias, ddof and fix_imports.",
        "write shape= for newshape= and dims=, method= for interpolation= and density= for normed=; drop the others",
    ),
    _old(
        "unique.inverse",
        "unique",
        "results:flat_inverse",
        "2.0",
        "The inverse was flat, and now has the shape of the input.",
        "call ravel() on the inverse",
    ),
    _old(
        "linalg.solve.vectors",
        "linalg.solve",
        "results:stacked_vectors",
        "2.0",
        "A b with one dimension fewer than a was a stack of vectors, and is now a matrix.",
        "write np.linalg.solve(a, b[..., None])[..., 0]",
    ),
    _old(
        "linalg.lstsq.rcond",
        "linalg.lstsq",
        "results:small_cutoff",
        "2.0",
        "By default, only singular values below the machine's precision counted as zero.",
        "pass rcond=-1",
    ),
    _old(
        "linalg.eig.real",
        "linalg.eig linalg.eigvals",
        "results:real_if_possible",
        "2.5",
        "Real eigenvalues of a real matrix came as real numbers, and now always as complex ones.",
        "use np.linalg.eigh for a symmetric matrix, or else take .real",
    ),
    _old(
        "fft.precision",
        _TRANSFORMS,
        "results:in_double_precision",
        "2.0",
        "Transforms were computed in double precision whatever the input.",
        "cast the input to float64 or complex128",
    ),
    _old(
        "floor.integers",
        "floor ceil trunc fix",
        "results:rounded_as_floats",
        "2.1",
        "Rounding integers gave floats.",
        "cast the input to float",
    ),
    _old(
        "count_nonzero.int",
        "count_nonzero",
        "results:as_python_integer",
        "2.3",
        "The count of a whole array was Python's int, and is now NumPy's.",
        "call int() on the result",
    ),
    _old(
        "meshgrid.list",
        "meshgrid gradient broadcast_arrays",
        "results:as_list",
        "2.0",
        "Several arrays came as a list, and now as a tuple.",
        "call list() on the result",
    ),
    _old(
        "genfromtxt.bytes",
        "genfromtxt loadtxt",
        "results:text_as_bytes",
        "2.0",
        "Converters were given bytes, and columns of text came as bytes.",
        'pass encoding="bytes"',
    ),
]
