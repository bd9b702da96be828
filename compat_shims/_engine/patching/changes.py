"""Applying Patch and Rescue entries."""

import sys
from contextlib import suppress
from typing import Any, Callable, Dict, List, Optional, Tuple, Union

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating import running
from compat_shims._engine.dating.code import Code
from compat_shims._engine.model.changes import Adapt, Patch, Rescue, Step
from compat_shims._engine.model.entries import Implementation, Shim
from compat_shims._engine.model.errors import NotApplicable
from compat_shims._engine.model.library import Library
from compat_shims._engine.patching import supplying, wrapping
from compat_shims._engine.patching.module_classes import own_class
from compat_shims._engine.process import names, state, versions
from compat_shims._engine.reporting import log


class _Applied(Dict[Patch, List[Callable[[], object]]]):
    """Each patch, with the steps that undo what it did when it was applied."""


class _Adapts(Dict[Tuple[Shim, str], Adapt]):
    """What `Change.wrap` has made."""


class Change:
    """What a Patch or a Step works through, so that what it does is logged and can be undone.

    `module` is the one named by `after`, and `code` is the file that a `per_file` patch is being asked about.
    """

    def __init__(self, shim: Union[Patch, Step], module: Any = None, code: Optional[Code] = None) -> None:
        self.shim = shim
        self.module = module
        self.code = code

    def note(self, detail: str = "", **how: Any) -> None:
        """Log the patch; call it when the patch first matters, which may be long after it was applied."""
        log.patched(self.shim, detail=detail, **how)

    def set(self, owner: object, name: str, value: object) -> None:
        state.session.journal.set(owner, name, value)

    def set_descriptor(self, module: object, name: str, descriptor: object) -> None:
        """Have a descriptor answer for one attribute of a module, as a property would for an object."""
        self.set(own_class(module), name, descriptor)

    def wrap(self, name: str, use: Implementation) -> None:
        """Have `use(call)` take the calls of a function, as an Adapt with this entry's ID would. Repeats do nothing."""
        shim, made = self.shim, state.kept(_Adapts)
        if (shim, name) not in made:
            adapt = made[shim, name] = Adapt(shim.id, use, wraps=name, reason=shim.reason, fix=shim.fix)
            adapt.fidelity, adapt.library = shim.fidelity, shim.library
            wrapping.wrap_all(adapt)

    def on_undo(self, step: Callable[[], object]) -> None:
        state.session.journal.on_undo(step)

    def irreversible(self, sentence: str) -> None:
        if sentence not in state.session.journal.irreversible:
            state.session.journal.irreversible.append(sentence)


def apply(shim: Patch, module: Any = None) -> None:
    undoing: List[Callable[[], object]] = []
    if not registry.is_selected(shim) or state.kept(_Applied).setdefault(shim, undoing) is not undoing:
        return
    with log.contained("the shim for " + shim.id), suppress(NotApplicable):
        if versions.in_range(names.library_of(shim), shim.versions):
            use, journal = supplying.implementation(shim.apply), state.session.journal
            start = len(journal.steps)
            use(Change(shim, module, None))
            undoing += journal.steps[start:]


def awaiting_first_use() -> List[Patch]:
    return [shim for shim in _before_first_use() if shim not in state.kept(_Applied)]


@state.cached
def _before_first_use() -> List[Patch]:
    return [shim for shim in registry.entries(Patch) if shim.before_first_use and registry.is_selected(shim)]


def take_back(library: Library) -> None:
    """Other modules are to go by the library's names, so the patches for it start again."""
    applied, adapts = state.kept(_Applied), state.kept(_Adapts)
    for shim in [each for each in reversed(list(applied)) if not each.before_first_use]:
        if library.owns(shim.after) if shim.after else names.library_of(shim) is library:
            state.session.journal.undo(applied.pop(shim))
    for key in [key for key in adapts if library.owns(key[1]) or names.library_of(key[0]) is library]:
        del adapts[key]


def apply_to_files(library: Library, codes: List[Code]) -> None:
    for shim in _per_file(library):
        with log.contained("the shim for " + shim.id), suppress(NotApplicable):
            for code in codes:
                if _is_for(shim, code):
                    supplying.implementation(shim.apply)(Change(shim, None, code))


@state.cached
def _per_file(library: Library) -> List[Patch]:
    shims = (shim for shim in registry.entries(Patch) if shim.per_file and names.library_of(shim) is library)
    return [each for each in shims if registry.is_selected(each) and versions.in_range(library, each.versions)]


def _is_for(shim: Patch, code: Code) -> bool:
    if shim.mentioning and not code.mentions(shim.mentioning):
        return False
    return not shim.written_before or running.era_of(code, names.library_of(shim)).precedes(shim.written_before)


def run_steps(job: str, *values: object) -> None:
    """Run the Steps of a job that the user has left on. One that fails does not stop the others."""
    for change in _steps_of(job):
        with log.contained("the shim for " + change.shim.id), suppress(NotApplicable):
            supplying.implementation(change.shim.use)(change, *values)  # type: ignore[union-attr]


@state.cached
def _steps_of(job: str) -> List[Change]:
    shims = [each for each in registry.entries(Step) if each.of == job and registry.is_selected(each)]
    due = [each for each in shims if versions.in_range(names.library_of(each), each.versions)]
    return list(map(Change, registry.in_order(due, lambda each: each.of)))


def apply_waiting() -> None:
    for library in list(state.libraries.values()):
        if library.on_demand is not None and library.name in sys.modules and versions.loaded(library):
            registry.load(library)
    for shim in list(registry.entries(Patch)):
        if shim.after_any_patch and versions.loaded(names.library_of(shim)):
            apply(shim)


def rescue(name: str, module: Any, error: Exception) -> bool:
    for library in list(state.libraries.values()):
        if name.endswith(library.generates):
            registry.load(library)
    for shim in list(registry.entries(Rescue)):
        if name.endswith(names.library_of(shim).generates) and registry.is_selected(shim):
            with log.contained("the shim for " + shim.id):
                if supplying.implementation(shim.finish)(module, error):
                    log.patched(shim)
                    return True
    return False
