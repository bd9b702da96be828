"""Serving missing methods and attributes of classes."""

import sys
from typing import Any, Dict, List, Optional, Set

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.errors import drop_our_frame
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import diagnosis, serving, supplying
from compat_shims._engine.process import frames, names, state
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.reporting import log


class MissingMember:
    """Sits on a class under a name that it lacks, and acts as if it were not there unless the name is needed."""

    def __init__(self, owner: type, attribute: str, library: Library) -> None:
        self.owner = owner
        self.attribute = attribute
        self.library = library
        self.full_names: List[str] = []

    def __get__(self, instance: Any, cls: Optional[type] = None) -> Any:
        if instance is not None and self.attribute in getattr(instance, "__dict__", ()):
            return vars(instance)[self.attribute]
        cls = cls or type(instance)
        value = _real_member(cls, self.attribute, self.owner)
        if value is ABSENT:
            subject = f"type object {cls.__name__!r}" if instance is None else f"{cls.__name__!r} object"
            error = AttributeError(f"{subject} has no attribute {self.attribute!r}")
            try:
                if instance is not None and hasattr(cls, "__getattr__"):
                    try:
                        return cls.__getattr__(instance, self.attribute)
                    except AttributeError as own_error:
                        error = own_error
                frame = frames.past_forwarders(sys._getframe(1), self.attribute)
                value = serving.serve(self.full_names, self.library, error, frame)
            except AttributeError as failure:
                drop_our_frame(failure)
                raise
        return value.__get__(instance, cls) if hasattr(type(value), "__get__") else value


class SettableMember(MissingMember):
    """The property's setter decides what an assignment means. What it leaves in the instance is read first."""

    def __set__(self, instance: Any, value: Any) -> None:
        shim = next(iter(registry.candidates(self.full_names)), None)
        if shim is None or _real_member(type(instance), self.attribute, self.owner) is not ABSENT:
            vars(instance)[self.attribute] = value
        else:
            supplying.made(shim).__set__(instance, value)

    def __delete__(self, instance: Any) -> None:
        if vars(instance).pop(self.attribute, ABSENT) is ABSENT:
            raise AttributeError(self.attribute)


def watch_classes(library: Library) -> None:
    for parent in registry.parents_in(library):
        # Most parents are modules, and a class's name is not in sys.modules.
        if parent in sys.modules or parent in library.base_classes:
            continue
        for owner in names.peek_all(parent):
            if issubclass(type(owner), type):
                for attribute in sorted(registry.children[parent]):
                    with log.contained(f"the shim for {parent}.{attribute}"):
                        _watch(owner, attribute, f"{parent}.{attribute}", library)


def _watch(owner: type, attribute: str, full_name: str, library: Library) -> None:
    # The class cannot show whether its instances have the attribute, so here the version decides.
    shims = list(filter(diagnosis.expects_missing, registry.rows_for(full_name)))
    if not shims or _real_member(owner, attribute, owner) is not ABSENT:
        return
    if attribute not in vars(owner):
        settable = any(getattr(shim, "settable", False) for shim in shims)
        kind = SettableMember if settable else MissingMember
        state.session.journal.set(owner, attribute, kind(owner, attribute, library))
        _hidden_by(owner).add(attribute)
    member = vars(owner)[attribute]
    if full_name not in member.full_names:
        member.full_names.append(full_name)


class _Hidden(Dict[type, Set[str]]):
    """The members that we have put on each class."""


def _hidden_by(owner: type) -> Set[str]:
    """Libraries probe objects through `dir` too, so it leaves these names out."""
    hidden = state.kept(_Hidden)
    if owner not in hidden:
        ours = hidden[owner] = set()
        own = vars(owner).get("__dir__")

        def __dir__(self: Any) -> List[str]:
            listed = own(self) if own else super(owner, self).__dir__()  # type: ignore[arg-type]
            return [name for name in listed if name not in ours or _really_has(self, name)]

        state.session.journal.set(owner, "__dir__", __dir__)
    return hidden[owner]


def _really_has(instance: Any, attribute: str) -> bool:
    cls = type(instance)
    return attribute in getattr(instance, "__dict__", ()) or _real_member(cls, attribute, cls) is not ABSENT


def _real_member(cls: type, attribute: str, owner: type) -> Any:
    """A mixin may come after our class in the method order, and must not be hidden by us."""
    members = (vars(base).get(attribute, ABSENT) for base in cls.__mro__[cls.__mro__.index(owner) :])
    return next((each for each in members if each is not ABSENT and not isinstance(each, MissingMember)), ABSENT)
