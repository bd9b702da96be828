"""Reading one file's facts against the catalog."""

import ast
from typing import Dict, Iterable, Iterator, List, Optional, Tuple

from compat_shims._entries import Clue
from compat_shims._library import Library, is_under
from compat_shims._runtime import names, registry, supplying
from compat_shims._runtime.eras.era import Bound
from compat_shims._runtime.facts import Facts, Use, keyword, literal
from compat_shims._runtime.guards import last_name
from compat_shims.shim import Adapt

Sighting = Tuple[int, str]


def uses_of(facts: Facts, library: Library) -> List[Use]:
    """The file's uses of a library, each under the name that its catalog has for it."""
    roots = library.packages + library.supplies
    spelled = {written: names.public_names(written) for written in {use.name for use in facts.uses}}
    ours = {written: [name for name in public if is_under(name, roots)] for written, public in spelled.items()}
    return [use if name == use.name else use._replace(name=name) for use in facts.uses for name in ours[use.name]]


def bounds(facts: Facts, file: str, library: Library, assigned: Iterable[str] = ()) -> List[Bound]:
    uses = uses_of(facts, library)
    inherited = (public for name in facts.inherited for public in names.public_names(name))
    # One library may be bundled inside another, under paths that only its clues know.
    is_bundled = (f".{library.name}." in use.name + "." for use in facts.uses)
    if not uses and not any(map(library.owns, inherited)) and not any(is_bundled):
        return []
    self_supplied = (*facts.assigned, *assigned)
    uses = [use for use in uses if not use.conditional and not is_under(use.name, self_supplied)]
    found = list(_from_names(uses, file, library))
    for clue in _clues(library):
        for line, what in _sightings(clue, facts, uses):
            if clue.before:
                found.append(Bound(clue.before, True, file, line, what))
            if clue.since:
                found.append(Bound(clue.since, False, file, line, what))
            break
    return sorted(found, key=lambda bound: bound.line)


def _from_names(uses: List[Use], file: str, library: Library) -> Iterator[Bound]:
    first_lines: Dict[str, int] = {}
    for use in uses:
        for name in () if use.name in first_lines else names.prefixes(use.name)[1:] or [use.name]:
            first_lines.setdefault(name, use.node.lineno)
    for name, line in first_lines.items():
        shim = next(registry.declared_for(name), None)
        if shim is not None and shim._dates_code and registry.library_of(shim) is library:
            what = "uses " + names.shortened(name)
            if shim.added:
                yield Bound(shim.added, False, file, line, what)
            # A name that is there cannot show that working code is too old.
            if shim.removed and not _is_present(name):
                yield Bound(shim.removed, True, file, line, what)


def _is_present(name: str) -> bool:
    return any(type(value).__module__.partition(".")[0] != "compat_shims" for value in names.peek_all(name))


def _clues(library: Library) -> Iterator[Clue]:
    yield from (clue for clue in registry.entries(Clue) if clue.library == library.name)
    for shim in registry.entries(Adapt):
        if shim.changed and shim.renamed and shim._dates_code and registry.library_of(shim) is library:
            for old in shim.renamed:
                yield Clue(library.name, before=shim.changed, name=shim.id, keyword=old)


def _sightings(clue: Clue, facts: Facts, uses: List[Use]) -> Iterator[Sighting]:
    if clue.find:
        yield from supplying.implementation(clue.find)(facts)
    elif clue.key:
        if clue.key in facts.keys:
            yield facts.keys[clue.key], f"reads [{clue.key!r}]"
    elif clue.name:
        name = names.in_full(clue.name)
        for use in uses:
            if use.name.startswith(name) and is_under(use.name, (name,)):
                yield from _passes(clue, use.call) if clue.keyword else [(use.node.lineno, "uses " + clue.name)]
    elif clue.attribute in facts.defined:
        return
    elif clue.keyword:
        for call in facts.calls:
            if call.keywords and clue.attribute in (None, last_name(call.func)):
                yield from _passes(clue, call)
    else:
        for node in facts.attributes.get(clue.attribute or "", ()):
            yield node.lineno, f"uses .{clue.attribute}"


def _passes(clue: Clue, call: Optional[ast.Call]) -> Iterator[Sighting]:
    value = keyword(call, clue.keyword) if call and clue.keyword else None
    if value is not None and not clue.values:
        yield value.lineno, f"passes {clue.keyword}="
    elif value is not None and literal(value) in clue.values:
        yield value.lineno, f"passes {clue.keyword}={literal(value)!r}"
