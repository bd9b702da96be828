"""Replacing an operator. TensorFlow uses its own all the time, so `Change.wrap` would slow every program down."""

import functools
from typing import Any, Callable, Set, Tuple

from compat_shims.toolkit import Change, kept


class _Replaced(Set[Tuple[type, str]]):
    """Each class and the name of its operator."""


def replace_operator(change: Change, cls: type, name: str, around: Callable[..., Any]) -> None:
    """Have `around(change, original, *operands)` take the calls, two frames below the caller. Repeats do nothing."""
    if (cls, name) in kept(_Replaced):
        return
    kept(_Replaced).add((cls, name))
    original = getattr(cls, name)

    @functools.wraps(original)
    def operator(*operands: Any) -> Any:
        return around(change, original, *operands)

    operator.autograph_info__ = None  # type: ignore[attr-defined]
    change.set(cls, name, operator)
