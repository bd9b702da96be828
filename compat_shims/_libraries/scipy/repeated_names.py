"""SciPy's second names for things that it, or NumPy, still has."""

from typing import Iterator, Optional

from compat_shims.shim import Alias, Namespace, Rule

_WINDOWS = """barthann bartlett blackman blackmanharris bohman boxcar chebwin cosine exponential flattop gaussian
    general_gaussian hamming hann kaiser nuttall parzen triang tukey""".split()
# The old name, the present one, and the release that removed the old.
_RENAMED = [
    *((f"misc.{name}", f"scipy.special.{name}", "1.3") for name in "comb factorial factorial2 logsumexp".split()),
    *((f"signal.{name}", f"scipy.signal.windows.{name}", "1.13") for name in _WINDOWS),
    *((f"linalg.{name}", f"np.{name}", "1.13") for name in ("tri", "tril", "triu")),
    ("signal.hanning", "scipy.signal.windows.hann", "1.9"),
    ("integrate.trapz", "scipy.integrate.trapezoid", "1.14"),
    ("integrate.cumtrapz", "scipy.integrate.cumulative_trapezoid", "1.14"),
    ("rand", "np.random.rand", "1.12"),
    ("randn", "np.random.randn", "1.12"),
    ("ifft", "np.fft.ifft", "1.12"),
    # These gave complex results where NumPy's own give NaN.
    *((name, f"np.emath.{name}", "1.12") for name in "sqrt log log2 log10 logn power arccos arcsin arctanh".split()),
]
_SOLVERS = "eigen.arpack eigen.arpack.arpack eigen.lobpcg dsolve.linsolve isolve.iterative isolve.lsqr".split()
_FROM_NUMPY = frozenset(
    """absolute all allclose amax amin angle any append arange arctan arctan2 argmax argmin argsort around array asarray
    ceil clip column_stack concatenate conj convolve copy corrcoef cos cov cumsum diag diff dot double e empty exp
    expand_dims eye finfo float32 float64 floor histogram hstack identity inf int16 int32 int64 interp isinf isnan
    linspace load loadtxt logical_and logical_not logical_or matrix maximum mean median meshgrid mgrid minimum multiply
    nan ndarray newaxis nonzero ones ones_like outer percentile pi polyfit polyval prod random real repeat reshape save
    savetxt shape sign sin size sort square squeeze stack std subtract sum tan tanh tile trace transpose uint8 unique
    var vstack where zeros zeros_like""".split()
)


def _from_numpy(name: str) -> Optional[Alias]:
    module, _, attribute = name.rpartition(".")
    return Alias(name, "np." + attribute, removed="1.12") if module == "scipy" and attribute in _FROM_NUMPY else None


def _names() -> Iterator[str]:
    return ("scipy." + name for name in sorted(_FROM_NUMPY))


SHIMS = [
    *(Alias("scipy." + old, new, removed=removed) for old, new, removed in _RENAMED),
    *(
        Namespace("scipy.sparse.linalg." + name, "scipy.sparse.linalg", removed="1.8", fix="use scipy.sparse.linalg")
        for name in _SOLVERS
    ),
    Rule(
        "scipy.numpy_names",
        _from_numpy,
        names=_names,
        under=("scipy",),
        reason="SciPy repeated NumPy's names at its top level.",
        fix="take the name from numpy",
    ),
]
