"""Showing one module another version of something that it imported."""

from typing import Any


class View:
    """An object with some attributes replaced."""

    def __init__(self, real: Any, **replaced: Any) -> None:
        vars(self).update(replaced, _real=real)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)
