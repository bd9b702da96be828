"""Classes that JAX no longer has, though `isinstance` can still tell what would have been one."""

from typing import Any, Callable

from compat_shims.toolkit import deliberate


def class_of(name: str, matches: Callable[[Any], bool]) -> type:
    def refuse(*args: Any, **kwargs: Any) -> None:
        raise deliberate(NotImplementedError(f"compat_shims: {name} is only for isinstance on this JAX."))

    test = type("TypeTest", (type,), {"__instancecheck__": lambda cls, value: matches(value), "__call__": refuse})
    return test(name, (), {})
