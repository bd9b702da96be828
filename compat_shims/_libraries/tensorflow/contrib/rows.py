"""Shorthand for the rows of `tf.contrib`. Paths leave out that prefix, and `old=new` renames."""

from typing import Any, Dict, Iterator, List, Mapping, Tuple

from compat_shims._libraries.tensorflow.estimator import PACKAGE
from compat_shims.shim import Alias, Fallback, Namespace

GONE: Dict[str, Any] = {"removed": "2.0"}
V1 = "tf.compat.v1"
ESTIMATOR = V1 + ".estimator"


class Mirror:
    """The module `id` has the names of the module `of`, besides any rows of its own."""

    def __init__(self, id: str, of: str) -> None:
        self.id = id
        self.of = of


def moved(path: str, to: str, names: str, **how: Any) -> List[Alias]:
    """Names that live on in the module `to`."""
    return [Alias(f"tf.contrib.{path}.{old}", f"{to}.{new}", **GONE, **how) for old, new in _pairs(names)]


def in_estimator(path: str, module: str, names: str) -> List[Alias]:
    """Until 2.16 `tf.python.estimator` is there, but passes on only some of the package's modules."""
    homes = (f"tf.python.estimator.{module}", f"{PACKAGE}.{module}")
    return [Alias(f"tf.contrib.{path}.{name}", [f"{home}.{name}" for home in homes], **GONE) for name in names.split()]


def written(path: str, module: str, names: str, fix: str, **how: Any) -> List[Fallback]:
    """Names that our `module` implements."""
    return [
        Fallback(f"tf.contrib.{path}.{old}", f"{module}:{new}", fix=fix, **GONE, **how) for old, new in _pairs(names)
    ]


def whole(path: str, source: str, **how: Any) -> Namespace:
    """A module that lives on as `source`."""
    how.setdefault("fix", f"use {source}")
    return Namespace("tf.contrib." + path, source, **GONE, **how)


def mirrors(path: str, *inner_modules: str) -> List[Mirror]:
    """The modules under `path` in which its names were defined, and from which code imports them."""
    return [Mirror(f"tf.contrib.{path}.{inner}", "tf.contrib." + path) for inner in inner_modules]


def removed(fix: str, reason: str = "TensorFlow 2.0 removed tf.contrib.") -> Dict[str, Any]:
    return {**GONE, "reason": reason, "fix": fix}


def namespaces(package: str, modules: Mapping[str, str], fix: str) -> List[Namespace]:
    """The part that our `package` is named after, and the modules under its `python.ops` that programs import.

    `modules` lists the sources of each. One that has no dot is a module in `package`.
    """
    public = "tf.contrib." + package.rpartition(".")[2]
    sources = {
        module: [each if "." in each else f"{package}.{each}:" for each in listed.split()]
        for module, listed in modules.items()
    }
    everything = dict.fromkeys(each for listed in sources.values() for each in listed)
    inner = [Namespace(f"{public}.python.ops.{module}", *each, **removed(fix)) for module, each in sources.items()]
    return [Namespace(public, *everything, **removed(fix)), *inner]


def _pairs(names: str) -> Iterator[Tuple[str, str]]:
    for word in names.split():
        old, _, new = word.partition("=")
        yield old, new or old
