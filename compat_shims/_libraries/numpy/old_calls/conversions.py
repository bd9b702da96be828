"""What NumPy 1 made arrays of."""

from functools import partial
from typing import Any

import numpy as np

from compat_shims._libraries.numpy.shared import ages, by_age
from compat_shims.toolkit import Change

# Functions that begin by making arrays of their arguments, and in which an array of objects is of use.
_TAKING_RAGGED = """array asarray asanyarray copy shape ndim size save savez savez_compressed reshape ravel squeeze
transpose expand_dims take delete append array_split split flip roll repeat tile unique sum mean""".split()


def copy_if_needed(change: Change) -> None:
    ages.start_once(change)
    by_age.give_old_code(change, "numpy.array", partial(_with_copy_if_needed, change))
    by_age.rebind_imported_names()


def _with_copy_if_needed(change: Change, array: Any, *args: Any, **kwargs: Any) -> Any:
    if kwargs.get("copy", True):
        return array(*args, **kwargs)
    made = array(*args, **{**kwargs, "copy": None})
    given = args[0] if args else kwargs["object"]
    if made is not given and not (isinstance(given, np.ndarray) and np.may_share_memory(made, given)):
        ages.note(change)
    return made


def accept_ragged_lists(change: Change) -> None:
    ages.start_once(change)
    for name in _TAKING_RAGGED:
        by_age.give_old_code(change, "numpy." + name, partial(_with_ragged_lists, change, name))
    by_age.rebind_imported_names()


def _with_ragged_lists(change: Change, name: str, function: Any, *args: Any, **kwargs: Any) -> Any:
    try:
        return function(*args, **kwargs)
    except ValueError as error:
        is_typed = kwargs.get("dtype", args[1] if name.endswith("array") and args[1:] else None) is not None
        if is_typed or "inhomogeneous" not in str(error):
            raise
    ages.note(change)
    return function(
        *map(_as_objects_if_ragged, args), **{key: _as_objects_if_ragged(each) for key, each in kwargs.items()}
    )


def _as_objects_if_ragged(value: Any) -> Any:
    if hasattr(value, "__len__") and not isinstance(value, np.ndarray):
        try:
            np.asarray(value)
        except ValueError:
            return np.array(value, dtype=object)
    return value
