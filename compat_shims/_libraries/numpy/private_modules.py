"""NumPy 2.0 made the modules in `numpy.lib` private, and stopped repeating top-level names in its subpackages."""

from typing import Iterator, Optional

from compat_shims._libraries.numpy import financial, scalar_types, second_names, shorthands, text_files
from compat_shims.shim import Alias, Namespace, Rule, Shim

_LIB_MODULES = """arraypad arraysetops arrayterator function_base histograms index_tricks nanfunctions polynomial
shape_base twodim_base type_check ufunclike utils""".split()
_IN_LIB = """
DataSource RankWarning angle append apply_along_axis apply_over_axes array_split asarray_chkfinite asfarray asscalar
average bartlett bincount blackman broadcast_arrays broadcast_to byte_bounds c_ column_stack common_type copy
corrcoef cov delete deprecate deprecate_with_doc diag diag_indices diag_indices_from diagflat diff digitize disp
dsplit dstack ediff1d expand_dims extract eye fill_diagonal fix flip fliplr flipud fromregex fv genfromtxt
get_array_wrap get_include gradient hamming hanning histogram histogram2d histogram_bin_edges histogramdd hsplit i0
imag in1d index_exp info insert interp intersect1d ipmt irr iscomplex iscomplexobj isin isneginf isposinf isreal
isrealobj issubclass_ issubdtype issubsctype iterable ix_ kaiser kron load loads loadtxt lookfor mafromtxt
mask_indices median meshgrid mgrid mintypecode mirr msort nan_to_num nanargmax nanargmin nancumprod nancumsum nanmax
nanmean nanmedian nanmin nanpercentile nanprod nanquantile nanstd nansum nanvar ndenumerate ndfromtxt ndindex nper
npv ogrid packbits pad percentile piecewise place pmt poly poly1d polyadd polyder polydiv polyfit polyint polymul
polysub polyval ppmt put_along_axis pv quantile r_ rate ravel_multi_index real real_if_close recfromcsv recfromtxt
roots rot90 row_stack s_ safe_eval save savetxt savez savez_compressed select setdiff1d setxor1d sinc sort_complex
source split take_along_axis tile trapz tri tril tril_indices tril_indices_from trim_zeros triu triu_indices
triu_indices_from typename union1d unique unpackbits unravel_index unwrap vander vectorize vsplit who
""".split()
_IN_NPYIO = "fromregex genfromtxt load loadtxt packbits save savetxt savez savez_compressed unpackbits".split()
_REMOVED = {
    shim.id.rpartition(".")[2]: shim.removed
    for topic in (financial, scalar_types, second_names, shorthands, text_files)
    for shim in topic.SHIMS
    if isinstance(shim, Shim)
}
_REPEATED = {
    "numpy.lib": _IN_LIB,
    "numpy.lib.npyio": _IN_NPYIO,
    **{"numpy.core" + module: list(_REMOVED) for module in ("", ".numeric", ".fromnumeric")},
}


def _top_level_name(name: str) -> Optional[Alias]:
    module, _, attribute = name.rpartition(".")
    if attribute not in _REPEATED.get(module, ()):
        return None
    removed = _REMOVED[attribute] if module.startswith("numpy.core") else "2.0"
    return Alias("np" + name[len("numpy") :], "np." + attribute, removed=removed)


def _names() -> Iterator[str]:
    return (f"{module}.{attribute}" for module, attributes in _REPEATED.items() for attribute in attributes)


SHIMS = [
    *(
        Namespace(
            f"np.lib.{name}", f"np.lib._{name}_impl", "np", removed="2.0", fix="import the name from numpy itself"
        )
        for name in _LIB_MODULES
    ),
    Namespace("np.linalg.linalg", "np.linalg", "np.linalg._linalg", removed="2.4", fix="write np.linalg"),
    Namespace("np.fft.helper", "np.fft", removed="2.4", fix="write np.fft"),
    Rule(
        "np.repeated_names",
        _top_level_name,
        names=_names,
        under=("numpy.lib", "numpy.core"),
        reason="The names in numpy.lib and numpy.core that were also in numpy are now only there.",
    ),
]
