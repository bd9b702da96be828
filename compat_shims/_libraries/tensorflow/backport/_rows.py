"""Rows that take their versions from the table."""

from typing import Any, Dict, Optional, Sequence, Union

from compat_shims._libraries.tensorflow.backport._table import row
from compat_shims.shim import Alias, Fallback


def written(name: str, use: str, only_on: Optional[str] = None, differs: str = "") -> Fallback:
    """Our implementation of a name relative to `tf`; `use` is a module in `_fallbacks.backport`, or `module:name`."""
    use = use if ":" in use else f"{use}:{name.rpartition('.')[2]}"
    return Fallback("tf." + name, ".backport." + use, **_common(name, only_on, differs))


def same_as(name: str, to: Union[str, Sequence[str]], only_on: Optional[str] = None, differs: str = "") -> Alias:
    return Alias("tf." + name, to, **_common(name, only_on, differs))


def _common(name: str, only_on: Optional[str], differs: str) -> Dict[str, Any]:
    found = row(name)
    if found is None:
        raise LookupError(f"TensorFlow 1.13 already has tf.{name}, or no release does")
    return {
        "added": found.added,
        "fidelity": "approximate" if differs else "exact",
        "reason": differs,
        "only_on": only_on or "<" + found.added,
    }
