"""Following a dotted name through the installed library, part by part, as the import hook would."""

from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Tuple

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.dating.code import Code
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.changes import Meaning, MeaningRule
from compat_shims._engine.model.entries import Shim
from compat_shims._engine.model.errors import NotApplicable, Unavailable
from compat_shims._engine.model.library import Library
from compat_shims._engine.model.missing_names import Explain
from compat_shims._engine.patching import meanings, supplying, wrapping
from compat_shims._engine.process import names, references, state, versions
from compat_shims._engine.process.state import ABSENT
from compat_shims._engine.review import installed

EraOf = Callable[[Library], Era]


class Step(NamedTuple):
    """One part of a name. Its value is ABSENT if the lookup fails even with the shims."""

    value: Any
    # What supplies it, explains its absence, or gives it another era's meaning.
    shim: Optional[Shim] = None
    # The name that the shim leads to.
    using: str = ""
    # Why a shim cannot work here, or that the code may be from either side of a change.
    trouble: str = ""
    # A package that this part of the library imports, and that is not installed.
    needs: str = ""

    def is_patched(self) -> bool:
        return self.shim is not None or names.is_supplied(self.value)


class _Known:
    def __init__(self) -> None:
        self.children: Dict[Tuple[int, str], Tuple[Any, Step]] = {}
        self.meanings: Dict[Tuple[int, str], List[Tuple[Any, Callable[[], Any]]]] = {}
        self.meanings_read: Dict[Library, int] = {}


def trace(name: str, era_of: Optional[EraOf] = None) -> List[Step]:
    """A step for each part, as far as modules and classes go, and up to the first that is missing."""
    steps: List[Step] = []
    owner, children = None, state.answers(_Known).children
    for path in names.prefixes(name):
        attribute = path.rpartition(".")[2]
        if (id(owner), path) not in children:
            children[id(owner), path] = owner, _child_of_either(owner, attribute, path)
        step = children[id(owner), path][1]
        if (
            path != name
            and step.shim is not None
            and names.is_module(owner)
            and callable(step.value)
            and not isinstance(step.value, type)
        ):
            # The function may have been a module as well.
            step = supplied_by_catalog([*names.child_names(owner, attribute), path], as_module=True)
        if era_of and names.is_module(owner) and step.shim is None:
            step = _by_era(owner, attribute, path, era_of) or step
        # One function has a wrapper of its own under each of its names.
        value = wrapping.unwrapped(step.value)
        steps.append(step if value is step.value else step._replace(value=value))
        owner = step.value
        if not (names.is_module(owner) or isinstance(owner, type)):
            break
    return steps


def lost_names(code: Code) -> Iterator[Tuple[str, str]]:
    """For the libraries that are dated by nothing else: each one whose removed name a file uses, with the release."""
    for name in {use.name for use in code.facts.uses if not use.conditional} if code.facts else ():
        libraries = installed.libraries_of(name)
        if libraries and not libraries[0].is_dated and not installed.load(libraries[0]).problem:
            for shim in (step.shim for step in trace(name)):
                if shim and shim.removed and shim.dates_code:
                    yield libraries[0].name, shim.removed


def supplied_by_catalog(full_names: List[str], as_module: bool = False) -> Step:
    for shim in registry.candidates(full_names, as_module):
        if isinstance(shim, Explain):
            return Step(ABSENT, shim, trouble=shim.reason)
        try:
            value, using = supplying.make(shim)
        except NotApplicable:
            continue
        except Unavailable as cause:
            # The lines before the last say where the scanner itself looked a name up.
            return Step(ABSENT, shim, trouble=str(cause).rpartition("\n  ")[2])
        except Exception as error:
            return Step(ABSENT, shim, trouble=f"Its shim fails here: {type(error).__name__}: {error}")
        return Step(value, shim, using)
    is_container = any(map(supplying.has_members, full_names))
    return Step(supplying.first_supplied(full_names, None) if is_container else ABSENT)


def _child_of_either(owner: Any, attribute: str, path: str) -> Step:
    """A star import can leave something else under a submodule's name, which an import statement does not see."""
    step, parent = _child(owner, attribute, path), path.rpartition(".")[0]
    if step.value is ABSENT and step.shim is None and parent:
        with suppress(Exception):
            if find_spec(parent) and import_module(parent) is not owner:
                return _child(import_module(parent), attribute, path)
    return step


def _child(owner: Any, attribute: str, path: str) -> Step:
    try:
        if owner is None:
            is_real = any(name.startswith(path + ".") for name in state.libraries) or find_spec(path)
            return Step(import_module(path)) if is_real else supplied_by_catalog([path])
        if not names.is_module(owner):
            value = getattr(owner, attribute, ABSENT)
            return Step(value) if value is not ABSENT else supplied_by_catalog(_member_names(owner, attribute))
        if names.is_supplied(owner):
            return _child_of_supplied(owner, attribute)
        value = references.real_attribute(owner, attribute)
    except Exception as error:
        lacking = getattr(error, "name", None) if isinstance(error, ModuleNotFoundError) else None
        if lacking and not installed.libraries_of(lacking):
            return Step(ABSENT, needs=lacking)
        return Step(ABSENT, trouble=f"Looking it up fails: {type(error).__name__}: {error}")
    return Step(value) if value is not ABSENT else supplied_by_catalog([*names.child_names(owner, attribute), path])


def _child_of_supplied(owner: Any, attribute: str) -> Step:
    own_names = names.child_names(owner, attribute)
    if any(map(registry.has_row, own_names)):
        return supplied_by_catalog(own_names)
    for source in owner.__sources__:
        value = references.real_attribute(source, attribute)
        if value is not ABSENT:
            return Step(value, using=f"{names.of_module(source)[0]}.{attribute}")
    inherited = [name for source in owner.__sources__ for name in names.child_names(source, attribute)]
    return supplied_by_catalog(own_names + inherited)


def _member_names(cls: type, attribute: str) -> List[str]:
    members = (vars(base).get(attribute) for base in cls.__mro__)
    return [name for member in members for name in getattr(member, "full_names", ())]


def _by_era(module: Any, attribute: str, path: str, era_of: EraOf) -> Optional[Step]:
    for library in installed.libraries_of(path):
        if era_of(library).is_mismatched() or era_of(library).may_be_old():
            _read_meanings(library)
    for holder in [module, *getattr(module, "__dict__", {}).get("__sources__", ())]:
        for shim, make in state.answers(_Known).meanings.get((id(holder), attribute), ()):
            era = era_of(names.library_of(shim))
            if meanings.applies(shim, era):
                use = getattr(shim, "use", "")
                with suppress(NotApplicable, Unavailable):
                    return Step(make(), shim, use if isinstance(use, str) and ":" not in use else "")
            if meanings.is_in_doubt(shim, names.public_names(path)[0], era):
                return Step(getattr(module, attribute), shim, trouble=era.doubt(names.shortened(path), shim.changed))
    return None


def _read_meanings(library: Library) -> None:
    """Again whenever a lookup has loaded more of the library."""
    if state.answers(_Known).meanings_read.get(library) == len(state.session.respelled):
        return
    state.answers(_Known).meanings_read[library] = len(state.session.respelled)
    shims: List[Any] = [*registry.entries(Meaning), *registry.entries(MeaningRule)]
    for shim in shims:
        installed_side = ("<" if shim.for_newer_code else ">=") + shim.changed
        if names.library_of(shim) is library and versions.in_range(library, installed_side):
            for module, name, make in meanings.choices(shim):
                known = state.answers(_Known).meanings.setdefault((id(module), name.rpartition(".")[2]), [])
                if all(shim is not other for other, _ in known):
                    known.append((shim, make))
