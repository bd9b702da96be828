"""Run code on a TensorFlow, Keras or JAX that is too old or too new for it.

Importing this package switches it on. The names in `__all__`, here and in the modules `shim`, `toolkit` and
`checking`, are the whole public API.
"""

from compat_shims._engine.hook import activation as _activation
from compat_shims._libraries import LIBRARIES as _LIBRARIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Dict, Iterable, List, Mapping, Optional

__all__ = ["install", "register", "report", "uninstall"]
__version__ = "0.1.0"


def install(
    *,
    only: "Optional[Iterable[str]]" = None,
    skip: "Optional[Iterable[str]]" = None,
    strict: "Optional[bool]" = None,
    eras: "Optional[Mapping[str, str]]" = None,
    engine: "Optional[str]" = None,
) -> None:
    """Switch the shims on, replacing the settings of any earlier call. `COMPAT_SHIMS=off` overrules it.

    `only` and `skip` take IDs or their dotted prefixes. `strict` refuses whatever is not exact. `eras` maps a
    package to the versions it was written for, as in `{"my_models": "keras<2.3"}`. `engine` is "keras" or
    "tf-keras", and overrules the choice that the program's age would make.
    """
    _activation.install(only, skip, strict, eras, engine)


def uninstall() -> "List[str]":
    """Undo every patch that can be undone; log and return a sentence for each that cannot."""
    return _activation.uninstall()


def report() -> "List[Dict[str, Any]]":
    """What has been logged in this process, oldest first, as data that JSON can hold."""
    return _activation.report()


def register(*shims: object) -> None:
    """Add entries made with `compat_shims.shim`. They are tried before the built-in ones."""
    _activation.register(shims)


def load_ipython_extension(shell: "Any") -> None:
    """`%load_ext compat_shims`."""
    _activation.start(_LIBRARIES)


def unload_ipython_extension(shell: "Any") -> None:
    """`%unload_ext compat_shims`."""
    uninstall()


_activation.start(_LIBRARIES)
