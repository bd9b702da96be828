"""wrapt's function wrappers, made fit to be pickled and copied like the functions they replace."""

from functools import partial
from importlib import import_module
from typing import Any, List, Tuple

import wrapt

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.changes import Adapt
from compat_shims._engine.patching import calls
from compat_shims._engine.process import names, state


class _BoundWrapper(wrapt.BoundFunctionWrapper):  # type: ignore[type-arg]
    def __reduce_ex__(self, protocol: Any) -> Tuple[Any, ...]:
        if self._self_instance is None:
            return self._self_parent.__reduce_ex__(protocol)
        return getattr, (self._self_instance, self.__name__)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return self if self._self_instance is None else getattr(deepcopy(self._self_instance, memo), self.__name__)


class Wrapper(wrapt.FunctionWrapper):  # type: ignore[type-arg]
    __bound_function_wrapper__ = _BoundWrapper

    def __init__(self, function: Any, owner: object, name: str) -> None:
        _take_marks()
        steps: List[Adapt] = []
        shims = partial(calls.adapt, steps)
        # A probe of `compare` has to see the call as the program does, although it wrapped the function first.
        probe = getattr(function, "__dict__", {}).get("around_shims")
        super().__init__(function, partial(probe, shims) if probe else shims)
        self._self_steps = steps
        self._self_holder = owner
        self._self_name = name

    def __reduce_ex__(self, protocol: Any) -> Tuple[Any, ...]:
        """By the library's own name, so that the pickle opens without us too."""
        holder = self._self_holder
        return getattr, (_ByName(holder) if names.is_module(holder) else holder, self._self_name)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


def add_step(owner: object, attribute: str, function: Any, shim: Adapt) -> None:
    """To the one wrapper that the owner has there. One that it only inherits, or shares, is wrapped in turn."""
    if _is_wrapped_by(function, shim):
        return
    # The program may hold a wrapper from before the last `install()`, which has to follow the new settings.
    wrapper = registry.wrappers.get((id(owner), attribute))
    if wrapper is None or not (function is wrapper or function is wrapper.__wrapped__):
        wrapper = registry.wrappers[id(owner), attribute] = Wrapper(function, owner, attribute)
    steps = wrapper._self_steps
    if function is not wrapper:
        state.session.journal.set(owner, attribute, wrapper)
    if not steps:
        state.session.journal.on_undo(steps.clear)
    steps[:] = registry.in_order([*steps[::-1], shim], lambda each: each.wraps) if steps else [shim]


def _is_wrapped_by(function: Any, shim: Adapt) -> bool:
    while type(function) is Wrapper:
        if shim in function._self_steps:
            return True
        function = function.__wrapped__
    return False


@state.cached
def _take_marks() -> None:
    """Libraries leave functions with these attributes alone."""
    for mark in (mark for library in state.libraries.values() for mark in library.wrapper_marks):
        setattr(Wrapper, mark, None)
        setattr(_BoundWrapper, mark, None)


class _ByName:
    """A module as a pickle can hold it."""

    def __init__(self, module: Any) -> None:
        self.name = module.__name__

    def __reduce__(self) -> Tuple[Any, ...]:
        return import_module, (self.name,)
