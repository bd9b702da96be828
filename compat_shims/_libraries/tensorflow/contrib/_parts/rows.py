"""Shorthand for the rows of `tf.contrib`. Paths leave out that prefix, and `old=new` renames."""

from typing import Any, Dict, Iterator, List, Tuple

from compat_shims.shim import Alias, Fallback, Namespace

GONE: Dict[str, Any] = {"removed": "2.0"}
V1 = "tf.compat.v1"


class Mirror:
    """The module `id` has the names of the module `of`, besides any rows of its own."""

    def __init__(self, id: str, of: str) -> None:
        self.id = id
        self.of = of


def moved(path: str, to: str, names: str, **how: Any) -> List[Any]:
    """Names that live on in the module `to`."""
    return [Alias(f"tf.contrib.{path}.{old}", f"{to}.{new}", **GONE, **how) for old, new in _pairs(names)]


def written(path: str, module: str, names: str, fix: str, **how: Any) -> List[Any]:
    """Names that `_fallbacks/contrib/<module>.py` implements."""
    return [
        Fallback(f"tf.contrib.{path}.{old}", f".contrib.{module}:{new}", fix=fix, **GONE, **how)
        for old, new in _pairs(names)
    ]


def whole(path: str, source: str, **how: Any) -> Any:
    """A module that lives on as `source`."""
    how.setdefault("fix", f"use {source}")
    return Namespace("tf.contrib." + path, source, **GONE, **how)


def mirrors(path: str, *inner_modules: str) -> List[Any]:
    """The modules under `path` in which its names were defined, and from which code imports them."""
    return [Mirror(f"tf.contrib.{path}.{inner}", "tf.contrib." + path) for inner in inner_modules]


def _pairs(names: str) -> Iterator[Tuple[str, str]]:
    for word in names.split():
        old, _, new = word.partition("=")
        yield old, new or old
