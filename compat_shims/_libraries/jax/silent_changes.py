"""Calls that still run, and give other numbers than they did."""

import sys
from functools import lru_cache, partial
from typing import Any, Container, Iterator, List, Optional, Tuple

from compat_shims._libraries.jax._history import history_of
from compat_shims.shim import Adapt, Clue, Implication, Meaning, Patch

_RESULTS = ".jax_calls.results:"
_STREAMS = ".jax_calls.random_streams:"
_CLAMPED = "An index out of range was clamped, and now gives NaN or the lowest integer."
_FLOATS = "It gave floats for integers, and now gives integers."
_CHANGED = [
    ("jax.numpy.take", "take", "0.3.8", _CLAMPED, "pass mode='clip'"),
    ("jax._src.array.ArrayImpl.take", "take", "0.3.8", _CLAMPED, "pass mode='clip'"),
    ("jax._src.core.Tracer.take", "take", "0.3.8", _CLAMPED, "pass mode='clip'"),
    ("jax.numpy.take_along_axis", "take", "0.3.8", _CLAMPED, "pass mode='clip'"),
    ("jax.numpy.sign", "sign", "0.4.24", "For complex x it is now x / abs(x).", "write jnp.sign(x.real)"),
    ("jax.numpy.unique", "unique", "0.4.24", "The inverse was flat, and now has the input's shape.", "ravel it"),
    ("jax.numpy.ceil", "rounded", "0.4.31", _FLOATS, "convert to float first"),
    ("jax.numpy.floor", "rounded", "0.4.31", _FLOATS, "convert to float first"),
    ("jax.numpy.isscalar", "isscalar", "0.4.35", "It is now true of any array with no axes.", "use np.isscalar"),
    (
        "jax.numpy.linalg.solve",
        "solve",
        "0.5.0",
        "A b with one axis fewer than a was a batch of vectors, and is now a matrix.",
        "write solve(a, b[..., None])[..., 0]",
    ),
]
_RESAMPLED = {
    "0.4.14": ("gamma", "loggamma", "beta", "dirichlet", "t"),
    "0.7.1": ("randint",),
}
# JAX warned of these before it kept the tables that names.txt is read from.
_DEPRECATED = {
    "jax.experimental.optimizers": "0.2.25",
    "jax.experimental.stax": "0.2.25",
    "jax.tree_multimap": "0.3.5",
    "jax.tree_util.tree_multimap": "0.3.5",
}


def _numbers(version: str) -> List[int]:
    return [int(part) for part in version.split(".")[:3] if part.isdigit()]


def _deprecated_before(release: str, source: Any) -> Iterator[Tuple[int, str]]:
    """Code is not written with what its JAX already warns of, so a name that is gone dates it to the warning."""
    running = getattr(sys.modules.get("jax"), "__version__", "999")
    for use in source.uses:
        for name, deprecated, removed in _deprecations(use.name):
            if _numbers(deprecated) < _numbers(release) < _numbers(removed) <= _numbers(running):
                yield use.node.lineno, f"uses {name}, deprecated since {deprecated}"


@lru_cache(maxsize=None)
def _deprecations(name: str) -> List[Tuple[str, str, str]]:
    """For a name and the modules above it: when each was deprecated, and when removed."""
    history = history_of(name)
    deprecated = _DEPRECATED.get(name) or (history and history.deprecated)
    own = [(name, deprecated, history.removed)] if history and history.removed and deprecated else []
    return own + _deprecations(name.rpartition(".")[0]) if "." in name else own


def _jax_of_python(version: str, is_upper: bool, traits: Container[str]) -> Optional[str]:
    return "0.4.31" if is_upper and _numbers(version) <= [3, 10] else None


SHIMS = [
    *(
        Clue("jax", before=release, find=partial(_deprecated_before, release), is_hint=True)
        for release in ("0.3.8", "0.5.0")
    ),
    Implication("python", "jax", _jax_of_python, is_weak=True),
    Patch(
        "jax.config.jax_threefry_partitionable",
        _STREAMS + "follow_era",
        per_file=True,
        reason="JAX 0.5.0 turned this option on, which changed the numbers that every seed gives.",
        fix="set it yourself with jax.config.update('jax_threefry_partitionable', ...)",
    ),
    *(
        Adapt(name, _RESULTS + use, changed=changed, reason=reason, fix=fix, silent=True, for_old_code=True)
        for name, use, changed, reason, fix in _CHANGED
    ),
    *(
        Adapt(
            "jax.random." + name,
            _STREAMS + "resampled",
            changed=changed,
            fidelity="approximate",
            reason="Its algorithm changed: the distribution is the same, but a seed can give other numbers.",
            silent=True,
            for_old_code=True,
        )
        for changed, names in _RESAMPLED.items()
        for name in names
    ),
    *(
        Meaning(f"jax.numpy.empty{like}", f"jax.numpy.zeros{like}", changed="0.11.0", reason="It used to give zeros.")
        for like in ("", "_like")
    ),
]
