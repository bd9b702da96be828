"""Signs of which JAX a program was written for, beyond those of any one change."""

import sys
from functools import lru_cache, partial
from typing import Container, Iterator, List, Optional, Tuple

from compat_shims._libraries.jax.shared.history import history_of
from compat_shims.shim import Clue, Implication
from compat_shims.toolkit import Source, release

# JAX warned of these before it kept the tables that names.txt is read from.
_DEPRECATED = {
    "jax.experimental.optimizers": "0.2.25",
    "jax.experimental.stax": "0.2.25",
    "jax.tree_multimap": "0.3.5",
    "jax.tree_util.tree_multimap": "0.3.5",
}


def _deprecated_before(version: str, source: Source) -> Iterator[Tuple[int, str]]:
    """Code is not written with what its JAX already warns of, so a name that is gone dates it to the warning."""
    running = getattr(sys.modules.get("jax"), "__version__", None)
    for use in source.uses:
        for name, deprecated, removed in _deprecations(use.name):
            is_gone = running is None or release(removed) <= release(running)
            if is_gone and release(deprecated) < release(version) < release(removed):
                yield use.node.lineno, f"uses {name}, deprecated since {deprecated}"


@lru_cache(maxsize=None)
def _deprecations(name: str) -> List[Tuple[str, str, str]]:
    """For a name and the modules above it: when each was deprecated, and when removed."""
    history = history_of(name)
    deprecated = _DEPRECATED.get(name) or (history and history.deprecated)
    own = [(name, deprecated, history.removed)] if history and history.removed and deprecated else []
    return own + _deprecations(name.rpartition(".")[0]) if "." in name else own


def _jax_of_python(version: str, is_upper: bool, traits: Container[str]) -> Optional[str]:
    return "0.4.31" if is_upper and release(version) <= release("3.10") else None


SHIMS = [
    *(Clue("jax", before=each, find=partial(_deprecated_before, each), is_hint=True) for each in ("0.3.8", "0.5.0")),
    Implication("python", "jax", _jax_of_python, is_weak=True),
]
