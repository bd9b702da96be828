"""Names that mean one thing to old code and another to new, decided where the name is looked up.

Nothing is put on a module until code of the other era has been seen, so a process without any pays nothing.
"""

import sys
from contextlib import suppress
from functools import partial
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple, Union

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import doubts, running
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.changes import Meaning, MeaningRule
from compat_shims._engine.model.errors import NotApplicable
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import supplying, wrapping
from compat_shims._engine.patching.module_classes import own_class
from compat_shims._engine.process import frames, names, state, versions
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.reporting import log

Entry = Union[Meaning, MeaningRule]


class _Derived(Dict[Tuple[Entry, int], Any]):
    """The modules that each rule has been asked about."""


class _ByEra:
    def __init__(self, attribute: str, real: Any) -> None:
        self.attribute = attribute
        self.real = real
        self.programs = running.known()
        self.choices: List[Tuple[Entry, str, Callable[[], Any]]] = []
        self.chosen: Dict[Any, Any] = {}

    def __get__(self, module: Any, cls: Optional[type] = None) -> Any:
        if module is None:
            return self
        current = vars(module).get(self.attribute, ABSENT)
        if current is ABSENT:
            raise AttributeError(self.attribute)
        # A lazy loader puts the module that it stands for in its own place.
        was_loaded = current is not self.real and names.is_module(current) and names.is_module(self.real)
        if current is not self.real and not was_loaded and not wrapping.is_ours(current):
            # Whoever replaced the name means it for everyone.
            return current
        frame = frames.past_forwarders(sys._getframe(1), self.attribute)
        key = (running.file_of(frame), frame.f_code.co_firstlineno, self.programs.generation)
        if key not in self.chosen:
            # A star import binds every name, which is no sign that this one matters.
            is_used = frames.instruction(frame) != "IMPORT_STAR" or running.code_of(frame).mentions(self.attribute)
            self.chosen[key] = self._choose(frame, is_used)
        value = self.chosen[key]
        return current if value is ABSENT else value

    def __set__(self, module: Any, value: Any) -> None:
        # Code that restores what it once read must not leave its era's meaning behind for everyone.
        is_restored = any(value is chosen for chosen in self.chosen.values())
        vars(module)[self.attribute] = self.real if is_restored else value

    def __delete__(self, module: Any) -> None:
        if vars(module).pop(self.attribute, ABSENT) is ABSENT:
            raise AttributeError(self.attribute)

    def _choose(self, frame: Any, is_used: bool) -> Any:
        for shim, name, make in self.choices:
            with log.contained("the shim for " + shim.id), suppress(NotApplicable):
                era = running.era_at(frame, names.library_of(shim))
                if applies(shim, era):
                    value = make()
                    supplying.saved_homes.take_in(value, name)
                    if is_used:
                        log.patched(shim, frame, name=name, because=era.because(shim.for_newer_code))
                    return value
                if is_used and is_in_doubt(shim, name, era):
                    doubts.report(era, names.shortened(name), shim.changed, frame, shim)
        return ABSENT


def bind_due(library: Library) -> None:
    shims: List[Entry] = [*registry.entries(Meaning), *registry.entries(MeaningRule)]
    for shim in shims:
        if names.library_of(shim) is not library:
            continue
        with log.contained("the shim for " + shim.id):
            if _is_due(shim, library):
                for module, name, make in choices(shim):
                    if registry.is_selected(shim, name):
                        _bind(module, shim, name, make)


def applies(shim: Entry, era: Era) -> bool:
    return era.follows(shim.changed) if shim.for_newer_code else era.precedes(shim.changed)


def is_in_doubt(shim: Entry, name: str, era: Era) -> bool:
    """A function that changed only its parameters gives the same numbers in either meaning, or an error."""
    is_alike = isinstance(shim, MeaningRule) and name in shim.alike
    return not shim.for_newer_code and not is_alike and era.is_unsure_of(shim.changed)


def _is_due(shim: Entry, library: Library) -> bool:
    if shim.for_newer_code:
        seen = any(era.follows(shim.changed) for era in running.eras_seen(library))
        return seen and versions.in_range(library, "<" + shim.changed)
    return running.any_code_may_precede(library, shim.changed) and versions.in_range(library, ">=" + shim.changed)


def choices(shim: Entry) -> Iterator[Tuple[Any, str, Callable[[], Any]]]:
    if isinstance(shim, Meaning):
        name, use = names.full_name(shim), shim.use
        for module in filter(names.is_module, names.peek_all(name.rpartition(".")[0])):
            yield module, name, lambda: supplying.implementation(use)
        return
    loaded = [(name, [module]) for name, module in list(sys.modules.items()) if shim.covers(name)]
    for module_name, modules in loaded + list(state.session.respelled.items()):
        for module in modules:
            if (
                (shim, id(module)) in state.answers(_Derived)
                or not names.is_module(module)
                or names.is_supplied(module)
            ):
                continue
            if shim.covers(module_name) and module_name in names.of_module(module):
                state.answers(_Derived)[shim, id(module)] = module
                for attribute, value in supplying.implementation(shim.derive)(module_name, module).items():
                    yield (
                        module,
                        f"{module_name}.{attribute}",
                        value if isinstance(value, partial) else _constant(value),
                    )


def _constant(value: Any) -> Callable[[], Any]:
    return lambda: value


def _bind(module: Any, shim: Entry, name: str, make: Callable[[], Any]) -> None:
    attribute = name.rpartition(".")[2]
    if attribute not in vars(module):
        return
    subclass = own_class(module)
    if attribute not in vars(subclass):
        setattr(subclass, attribute, _ByEra(attribute, vars(module)[attribute]))
    descriptor = vars(subclass)[attribute]
    if all(shim is not other for other, _, _ in descriptor.choices):
        descriptor.choices.append((shim, name, make))
        # A row of its own comes before a rule, and an older change before a later one.
        descriptor.choices.sort(key=lambda each: (isinstance(each[0], MeaningRule), versions.release(each[0].changed)))
        descriptor.chosen.clear()
