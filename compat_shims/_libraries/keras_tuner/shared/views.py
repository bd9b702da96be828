"""Changing what one of the tuner's modules sees of another library, and nobody else."""

from typing import Any


class View:
    def __init__(self, module: Any, **replaced: Any) -> None:
        vars(self).update(replaced, _module=module)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._module, name)
