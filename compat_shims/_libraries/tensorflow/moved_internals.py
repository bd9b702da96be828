"""Whatever moved within `tensorflow.python`, from the table that scripts/tensorflow_moved_internals.py writes."""

import os
from functools import lru_cache
from typing import Dict, FrozenSet, Iterator, Optional, Union

from compat_shims.shim import Alias, Namespace, Rule

_ROOT = "tensorflow.python"
_PRIVATE = "TensorFlow moves its private modules about from release to release."


@lru_cache(maxsize=None)
def _moves() -> Dict[str, Dict[str, str]]:
    import json

    with open(os.path.join(os.path.dirname(__file__), "moved_internals.json"), encoding="utf-8") as file:
        return {_ROOT + module: rows for module, rows in json.load(file).items()}


@lru_cache(maxsize=None)
def _modules() -> FrozenSet[str]:
    return frozenset(module.rsplit(".", up)[0] for module in _moves() for up in range(module.count(".")))


def _find(full_name: str) -> Optional[Union[Alias, Namespace]]:
    shim_id = full_name.replace("tensorflow", "tf", 1)
    module, _, name = full_name.rpartition(".")
    places = _moves().get(module, {}).get(name)
    if places:
        targets = [f"tf.python{place}.{name}" if place.startswith(".") else place for place in places.split()]
        return Alias(shim_id, targets, reason=_PRIVATE)
    if full_name in _modules():
        return Namespace(shim_id, reason=_PRIVATE, fix="import each of its names from where it is now")
    return None


def _names() -> Iterator[str]:
    return (f"{module}.{name}" for module, rows in _moves().items() for name in rows)


class _ListedModules(Rule):
    """Watching a module slows every lookup in it a little, so the hundreds that lost nothing are left alone."""

    def covers(self, name: str) -> bool:
        if not name.startswith(_ROOT):
            return False
        module, _, attribute = name.rpartition(".")
        return name in _modules() or attribute in _moves().get(module, ())


SHIMS = [
    _ListedModules(
        "tf.moved_internals",
        _find,
        names=_names,
        under=(_ROOT,),
        reason=_PRIVATE,
        fix="use the public name, or import it from where it is now",
    )
]
