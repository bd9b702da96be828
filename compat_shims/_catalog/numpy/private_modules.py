"""NumPy 2.0 made the modules in `numpy.lib` private, and stopped repeating top-level names in its subpackages."""

from typing import Optional

from compat_shims._entries import Namespace, Rule
from compat_shims.shim import Alias

_LIB_MODULES = (
    "arraypad arraysetops arrayterator function_base histograms index_tricks nanfunctions polynomial shape_base "
    "twodim_base type_check ufunclike utils"
).split()
_REPEATERS = ("numpy.lib", "numpy.core")


def _top_level_name(name: str) -> Optional[Alias]:
    attribute = name.rpartition(".")[2]
    if attribute.startswith("_") or name in _REPEATERS:
        return None
    return Alias("np" + name[len("numpy") :], "np." + attribute, removed="2.0")


SHIMS = [
    *(
        Namespace(f"np.lib.{name}", f"np.lib._{name}_impl", removed="2.0", fix="import the name from numpy itself")
        for name in _LIB_MODULES
    ),
    Namespace("np.linalg.linalg", "np.linalg", "np.linalg._linalg", removed="2.4", fix="write np.linalg"),
    Namespace("np.fft.helper", "np.fft", removed="2.4", fix="write np.fft"),
    Rule(
        "np.lib",
        _top_level_name,
        under=_REPEATERS,
        removed="2.0",
        reason="The names in numpy.lib and numpy.core that were also in numpy are now only there.",
    ),
]
