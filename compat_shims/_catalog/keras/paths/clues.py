"""What the names that a file takes from Keras say about its age."""

import ast
from functools import lru_cache, partial
from typing import Any, Dict, Iterator, Optional, Tuple

from compat_shims._catalog.keras.backend._names import KEPT_IN_TF_KERAS
from compat_shims._catalog.keras.paths._tables import table, version
from compat_shims._entries import Clue

_REMOVALS = "2.0 2.0.9 2.1 2.1.6 2.2 2.2.4 2.2.5 2.3 2.3.1 2.4 2.6 2.7 2.8 2.9 2.10 2.11 2.12 2.13 2.14 2.15 3.0"


def _removal(name: str, is_tf_keras: bool) -> Optional[str]:
    removed, target = table("names").get(name, ("-", ""))
    module, _, attribute = name.rpartition(".")
    if name == "keras.preprocessing.text" or (module == "keras.backend" and attribute in KEPT_IN_TF_KERAS):
        removed, target = "3.0", "tensorflow." + name
    return None if is_tf_keras and target == "tensorflow." + name else version(removed)


@lru_cache(maxsize=1)
def _evidence(facts: Any) -> Dict[Tuple[str, Optional[str]], Tuple[int, str]]:
    """The first use for each bound. A name that may come from any of several star imports shows nothing."""
    found: Dict[Tuple[str, Optional[str]], Tuple[int, str]] = {}
    for use in facts.uses:
        base = use.node
        while isinstance(base, ast.Attribute):
            base = base.value
        if use.conditional or getattr(base, "id", None) in facts.unbound:
            continue
        is_tf_keras = use.name.startswith("tensorflow.keras.")
        name = use.name.partition(".")[2] if is_tf_keras else use.name
        sighting = use.node.lineno, "uses " + use.name
        if name.startswith("tensorflow.compat.v1.keras.") and name.endswith(("get_session", "set_session")):
            found.setdefault(("before", "3.0"), sighting)
        while name.startswith("keras."):
            found.setdefault(("before", _removal(name, is_tf_keras)), sighting)
            found.setdefault(("since", table("recent").get(name, [None])[0]), sighting)
            name = name.rpartition(".")[0]
    return found


def _find(bound: Tuple[str, str], facts: Any) -> Iterator[Tuple[int, str]]:
    if bound in _evidence(facts):
        yield _evidence(facts)[bound]


SHIMS = [
    *(Clue("keras", before=release, find=partial(_find, ("before", release))) for release in _REMOVALS.split()),
    *(Clue("keras", since=release, find=partial(_find, ("since", release))) for release in ("2.4", "3.0")),
    Clue("keras", since="2.3", name="keras.layers.experimental"),
]
