"""What the names that a file takes from Keras say about its age."""

import ast
from functools import lru_cache, partial
from typing import Any, Dict, Iterator, List, Optional, Tuple

from compat_shims._libraries.keras.backend._names import KEPT_IN_TF_KERAS
from compat_shims._libraries.keras.paths._tables import table, version
from compat_shims.shim import Clue

_REMOVALS = "2.0 2.0.9 2.1 2.1.6 2.2 2.2.4 2.2.5 2.3 2.3.1 2.4 2.6 2.7 2.8 2.9 2.10 2.11 2.12 2.13 2.14 2.15 3.0"


def _removal(name: str, is_tf_keras: bool) -> Optional[str]:
    removed, target = table("names").get(name, ("-", ""))
    module, _, attribute = name.rpartition(".")
    if name == "keras.preprocessing.text" or (module == "keras.backend" and attribute in KEPT_IN_TF_KERAS):
        removed, target = "3.0", "tensorflow." + name
    return None if is_tf_keras and target == "tensorflow." + name else version(removed)


@lru_cache(maxsize=1)
def _evidence(source: Any) -> Dict[Tuple[str, Optional[str]], List[Tuple[int, str]]]:
    """The uses for each bound. A name that may come from any of several star imports shows nothing."""
    found: Dict[Tuple[str, Optional[str]], List[Tuple[int, str]]] = {}
    for use in source.uses:
        base = use.node
        while isinstance(base, ast.Attribute):
            base = base.value
        if getattr(base, "id", None) not in source.facts.unbound:
            for bound in _bounds(use.name):
                found.setdefault(bound, []).append((use.node.lineno, "uses " + use.name))
    return found


def _bounds(written: str) -> Iterator[Tuple[str, Optional[str]]]:
    is_tf_keras = written.startswith("tensorflow.keras.")
    name = written.partition(".")[2] if is_tf_keras else written
    if name.startswith("tensorflow.compat.v1.keras.") and name.endswith(("get_session", "set_session")):
        yield "before", "3.0"
    if is_tf_keras and name.startswith("keras.layers.CuDNN"):
        yield "before", "2.3"
    while name.startswith("keras."):
        yield "before", _removal(name, is_tf_keras)
        yield "since", table("recent").get(name, [None])[0]
        name = name.rpartition(".")[0]


def _find(bound: Tuple[str, str], source: Any) -> List[Tuple[int, str]]:
    return _evidence(source).get(bound, [])


SHIMS = [
    *(Clue("keras", before=release, find=partial(_find, ("before", release))) for release in _REMOVALS.split()),
    *(Clue("keras", since=release, find=partial(_find, ("since", release))) for release in ("2.4", "3.0")),
    Clue("keras", since="2.3", name="keras.layers.experimental"),
]
