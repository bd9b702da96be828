"""A pin can be stale, so a program that has no other sign of age is checked for what only Keras 3 has."""

import inspect
import os
import sys
from typing import Any, Iterator, List, Set

from compat_shims.toolkit import Code, Use

_ROOTS = ("keras.", "tensorflow.keras.")


def in_files(codes: List[Code], tf_keras: Any) -> Iterator[str]:
    for code in codes:
        for use in code.facts.uses if code.facts else ():
            for what in _only_in_keras_3(use, tf_keras) if use.name.startswith(_ROOTS) and not use.conditional else ():
                yield f"{os.path.basename(code.file)}:{use.node.lineno} {what}"


def _only_in_keras_3(use: Use, tf_keras: Any) -> Iterator[str]:
    path = use.name.partition("keras.")[2].split(".")
    new, old = (
        _at(sys.modules["keras"], path),
        _at(tf_keras, path) or _at(sys.modules.get("tf_keras.api._v2.keras"), path),
    )
    if new is not None and old is None:
        yield "uses " + use.name
    elif new is not None and use.call is not None:
        # Keras 2 took these through **kwargs.
        added = _parameters(new) - _parameters(old) - {"batch_shape", "autocast", "activity_regularizer"}
        yield from (f"passes {each.arg}=" for each in use.call.keywords if each.arg in added)


def _at(owner: Any, path: List[str]) -> Any:
    for part in path:
        owner = inspect.getattr_static(owner, part, None)
    return owner


def _parameters(thing: Any) -> Set[str]:
    functions = [vars(cls).get("__init__") for cls in thing.__mro__] if isinstance(thing, type) else [thing]
    return {name for each in filter(inspect.isfunction, functions) for name in inspect.signature(each).parameters}
