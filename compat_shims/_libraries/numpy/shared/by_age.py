"""Giving old code another function under one of NumPy's names. All other code gets the very same object as before."""

import sys
from importlib import import_module
from types import FrameType
from typing import Any, Callable, Container, Dict, Iterable, List, Mapping, Optional, Tuple

from compat_shims._libraries.numpy.shared import ages, go_betweens
from compat_shims._libraries.numpy.shared.call_sites import Relays
from compat_shims.toolkit import Change, kept

OldWay = Callable[["OldCall"], Any]
_Steps = List[Tuple[Change, OldWay]]


class OldCall:
    """One call by old code. The old way may change `args` and `kwargs`, and may proceed again after an error."""

    __slots__ = ("_frame", "_steps", "args", "function", "kwargs")

    def __init__(self, function: Any, args: Any, kwargs: Dict[str, Any], steps: _Steps, frame: FrameType) -> None:
        self.function, self.args, self.kwargs = function, args, kwargs
        self._steps, self._frame = steps, frame

    def proceed(self) -> Any:
        later = self._steps[1:]
        if later:
            return later[0][1](OldCall(self.function, self.args, dict(self.kwargs), later, self._frame))
        return kept(Relays).at(self._frame)(self.function, self.args, self.kwargs)

    def note(self) -> None:
        ages.note(self._steps[0][0])

    def get(self, position: int, name: str, default: Any = None) -> Any:
        return self.args[position] if position < len(self.args) else self.kwargs.get(name, default)

    def put(self, position: int, name: str, value: Any) -> None:
        if position < len(self.args):
            self.args = (*self.args[:position], value, *self.args[position + 1 :])
        else:
            self.kwargs[name] = value


class _OldFunction:
    """It passes for the real one. wrapt's proxy would also pass for a collection, and pandas takes it for one."""

    # AutoGraph leaves a function with this attribute alone.
    autograph_info__ = None

    def __init__(self, real: Any, home: Any, name: str) -> None:
        self.__wrapped__ = real
        self.__module__, self.__doc__ = home.__name__, real.__doc__
        self.ways: _Steps = []
        self._home = home, name

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if not self.ways:
            return self.__wrapped__(*args, **kwargs)
        frame = go_betweens.behind(sys._getframe(1))
        return self.ways[0][1](OldCall(self.__wrapped__, args, kwargs, self.ways, frame))

    def __getattr__(self, name: str) -> Any:
        # A ufunc's methods also depend on who looks them up.
        return kept(Relays).at(sys._getframe(1))(getattr, (self.__wrapped__, name), {})

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        return type(self.__wrapped__)

    def __eq__(self, other: object) -> bool:
        return other is self or other == self.__wrapped__

    def __hash__(self) -> int:
        return hash(self.__wrapped__)

    def __repr__(self) -> str:
        return repr(self.__wrapped__)

    def __reduce_ex__(self, protocol: Any) -> Any:
        return getattr, self._home

    def __deepcopy__(self, memo: Any) -> Any:
        return self


class _ByAge:
    def __init__(self, module: Any, name: str) -> None:
        self.name = name
        self.namespace = vars(module)
        self.real = self.namespace[name]
        self.old = _OldFunction(self.real, module, name)
        # What NumPy's own code gets while it works for old code.
        self.inside = _OldFunction(self.real, module, name)
        self.verdicts, self.get_frame, self.is_finalizing = kept(ages.Verdicts), sys._getframe, sys.is_finalizing

    def __get__(self, module: Any, cls: Optional[type] = None) -> Any:
        current = self.namespace.get(self.name, self)
        if current is self and module is not None:
            raise AttributeError(self.name)
        frame = self.get_frame(1)
        if frame.f_code.co_filename in self.verdicts.modern_files or current is not self.real or self.is_finalizing():
            return current
        if self.verdicts.of(frame):
            return self.old
        return self.inside if self.inside.ways and self.verdicts.of(go_betweens.behind(frame)) else current

    def __set__(self, module: Any, value: Any) -> None:
        self.namespace[self.name] = self.real if value is self.old else value

    def __delete__(self, module: Any) -> None:
        del self.namespace[self.name]


class _Chosen(Dict[str, _ByAge]):
    """By name inside NumPy."""


def give_old_code(change: Change, names: Iterable[str], old_way: OldWay) -> None:
    """For a `beside_old_code` patch. The names are those inside NumPy, such as `linalg.solve`."""
    give_old_code_each(change, dict.fromkeys(names, old_way))


def give_old_code_each(change: Change, old_ways: Mapping[str, OldWay], inside: Container[str] = ()) -> None:
    """The names `inside` also take the old way where NumPy calls them for old code."""
    ages.start_once(change)
    chosen, by_identity = kept(_Chosen), {}
    for name, old_way in old_ways.items():
        home, _, attribute = f"numpy.{name}".rpartition(".")
        module = import_module(home)
        if name not in chosen:
            chosen[name] = _ByAge(module, attribute)
            change.set_descriptor(module, attribute, chosen[name])
            change.on_undo(chosen[name].old.ways.clear)
            change.on_undo(chosen[name].inside.ways.clear)
            by_identity[id(chosen[name].real)] = chosen[name].old
        chosen[name].old.ways.append((change, old_way))
        if name in inside:
            chosen[name].inside.ways.append((change, old_way))
    # `from numpy import array` usually comes before the import that shows the program's age.
    for _, namespace in ages.old_modules(change):
        imported = [(key, id(value)) for key, value in list(namespace.items()) if id(value) in by_identity]
        namespace.update({key: by_identity[identity] for key, identity in imported})
