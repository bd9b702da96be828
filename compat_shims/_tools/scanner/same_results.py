"""Calls of a function that changed only its parameters, so that the real silent changes stand out."""

import ast
import inspect
from functools import lru_cache
from typing import Any, Optional, Tuple

from compat_shims._engine.model.advice import SHIM, SILENT
from compat_shims._engine.process import names
from compat_shims._engine.review import objects
from compat_shims._engine.review.subjects import Traced
from compat_shims._engine.syntax.facts import literal
from compat_shims.shim import Shim


def category(shim: Shim, traced: Traced) -> Optional[str]:
    """What a use of a name with an old meaning does without the shim. None if it does the same."""
    call, changed = traced.use.call, getattr(shim, "alike", {}).get(names.public_names(traced.use.name)[0])
    if call is None or changed is None or any(isinstance(each, ast.Starred) for each in call.args):
        return SILENT
    old, new = _parameters(traced.value), _parameters(objects.value_of(traced.use.name))
    keywords, count = [each.arg for each in call.keywords], len(call.args)
    # The first parameter is the input under either name.
    if None in keywords or old[1:count] != new[1:count]:
        return SILENT
    is_number = bool(call.args) and isinstance(literal(call.args[0]), (int, float))
    has_changed = not is_number and not {*old[:count], *keywords}.isdisjoint(changed)
    return SHIM if has_changed or set(keywords) - set(new) else None


@lru_cache(maxsize=None)
def _parameters(function: Any) -> Tuple[str, ...]:
    return tuple(inspect.signature(function).parameters)
