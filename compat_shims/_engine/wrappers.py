"""wrapt's function wrappers, made fit to be pickled and copied like the functions they replace."""

from functools import partial
from typing import Any, List, Tuple

import wrapt

from compat_shims._engine import state, supplying
from compat_shims._engine.importlib_bootstrap import calls
from compat_shims.shim import Adapt


class _BoundWrapper(wrapt.BoundFunctionWrapper):  # type: ignore[type-arg]
    def __reduce_ex__(self, protocol: Any) -> Tuple[Any, ...]:
        if self._self_instance is None:
            return supplying.resolve, (self._self_parent._self_name,)
        return getattr, (self._self_instance, self.__name__)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        from copy import deepcopy

        return self if self._self_instance is None else getattr(deepcopy(self._self_instance, memo), self.__name__)


class Wrapper(wrapt.FunctionWrapper):  # type: ignore[type-arg]
    __bound_function_wrapper__ = _BoundWrapper

    def __init__(self, function: Any, owner: object, name: str) -> None:
        steps: List[Adapt] = []
        super().__init__(function, partial(calls.adapt, steps))
        self._self_steps = steps
        self._self_holder = owner
        self._self_name = name

    def __reduce_ex__(self, protocol: Any) -> Tuple[Any, ...]:
        return supplying.resolve, (self._self_name,)

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


def is_wrapped_by(function: Any, shim: Adapt) -> bool:
    while type(function) is Wrapper:
        if shim in function._self_steps:
            return True
        function = function.__wrapped__
    return False


for _library in state.libraries.values():
    for _mark in _library.wrapper_marks:
        setattr(Wrapper, _mark, None)
        setattr(_BoundWrapper, _mark, None)
