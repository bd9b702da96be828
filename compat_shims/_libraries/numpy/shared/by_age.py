"""Giving old code another function under one of NumPy's names. All other code gets the very same object as before."""

import sys
from functools import partial
from importlib import import_module
from typing import Any, Callable, Dict, Optional, Tuple

import wrapt

from compat_shims._libraries.numpy.shared.ages import Verdicts
from compat_shims.toolkit import Change, kept, set_descriptor

# It is given the function that it stands for, and then the call's arguments.
OldWay = Callable[..., Any]


class _OldFunction(wrapt.ObjectProxy):  # type: ignore[type-arg]
    def __init__(self, real: Any, home: Tuple[str, str]) -> None:
        super().__init__(real)
        self._self_call = real
        self._self_home = home

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        return self._self_call(*args, **kwargs)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return getattr, (sys.modules[self._self_home[0]], self._self_home[1])

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class _ByAge:
    def __init__(self, module: Any, name: str) -> None:
        self.name = name
        self.namespace = vars(module)
        self.real = getattr(module, name)
        self.old = _OldFunction(self.real, (module.__name__, name))
        self.verdicts = kept(Verdicts)

    def __get__(self, module: Any, cls: Optional[type] = None) -> Any:
        current = self.namespace.get(self.name, self)
        if current is self and module is not None:
            raise AttributeError(self.name)
        return self.old if current is self.real and self.verdicts.of(sys._getframe(1)) else current

    def __set__(self, module: Any, value: Any) -> None:
        self.namespace[self.name] = self.real if value is self.old else value

    def __delete__(self, module: Any) -> None:
        del self.namespace[self.name]


class _Chosen(Dict[str, _ByAge]):
    """By dotted name."""


def give_old_code(change: Change, name: str, old_way: OldWay) -> None:
    home, _, attribute = name.rpartition(".")
    module = import_module(home)
    if attribute not in vars(module):
        return
    if name not in kept(_Chosen):
        kept(_Chosen)[name] = _ByAge(module, attribute)
        set_descriptor(module, attribute, kept(_Chosen)[name])
    function = kept(_Chosen)[name].old
    function._self_call = partial(old_way, function._self_call)
    change.on_undo(lambda: setattr(function, "_self_call", function.__wrapped__))


def rebind_imported_names() -> None:
    """`from numpy import *` usually comes before the import that shows a file's age."""
    by_identity = {id(each.real): each.old for each in kept(_Chosen).values()}
    frame: Any = sys._getframe(1)
    while frame is not None:
        if frame.f_code.co_name == "<module>" and kept(Verdicts).of(frame):
            namespace = frame.f_globals
            namespace.update(
                {key: by_identity[id(value)] for key, value in namespace.items() if id(value) in by_identity}
            )
        frame = frame.f_back
