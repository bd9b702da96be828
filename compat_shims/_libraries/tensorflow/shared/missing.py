"""Asking the catalog for the names that an unwatched module lacks."""

from typing import Any, Callable

from compat_shims.toolkit import serve_missing


def forwarder(module: str, source: str) -> Callable[[str], Any]:
    """A `__getattr__` for `module`, which answers as the catalog does for `source`."""

    def __getattr__(name: str) -> Any:
        error = AttributeError(f"module {module!r} has no attribute {name!r}")
        if name.startswith("__"):
            raise error
        return serve_missing(f"{source}.{name}", error)

    return __getattr__
