"""When JAX gained and lost each name, read from names.txt, which scripts/jax_names.py writes."""

import os
from functools import lru_cache
from typing import Any, Dict, NamedTuple, Optional, Sequence, Tuple, Union

from compat_shims.shim import Alias, Fallback

# These were jaxlib's own modules until JAX 0.4.32 wrote their names out, so the table has those as new in that release.
_ONCE_IN_JAXLIB = ("jax.lib.xla_client", "jax.lib.xla_extension")


class History(NamedTuple):
    is_module: bool
    added: Optional[str]
    deprecated: Optional[str]
    removed: Optional[str]
    other_names: Tuple[str, ...]


@lru_cache(maxsize=None)
def rows() -> Dict[str, str]:
    with open(os.path.join(os.path.dirname(__file__), "names.txt"), encoding="utf-8") as table:
        return {line[: line.index(" ")].rstrip("/"): line for line in table if not line.startswith("#")}


def history_of(name: str) -> Optional[History]:
    if name not in rows():
        return None
    written, *fields = rows()[name].split()
    added, deprecated, removed = (None if field == "-" else field for field in fields[:3])
    if name.rpartition(".")[0] in _ONCE_IN_JAXLIB:
        added = None
    return History(written.endswith("/"), added, deprecated, removed, tuple(fields[3:]))


def dates(name: str) -> Dict[str, Any]:
    """The `added` and `removed` of a name, or else of the nearest module above it that has any."""
    while "." in name:
        history = history_of(name)
        if history:
            return {"added": history.added, "removed": history.removed}
        name = name.rpartition(".")[0]
    return {}


def alias(name: str, to: Union[str, Sequence[str]], **common: Any) -> Alias:
    return Alias(name, to, **{**dates(name), **common})


def fallback(name: str, use: Any = None, **common: Any) -> Fallback:
    return Fallback(name, use, **{**dates(name), **common})
