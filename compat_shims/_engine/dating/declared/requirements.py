"""From requirements to bounds on the libraries that they name."""

import re
from typing import Dict, Iterable, Iterator, List, Optional, Tuple

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

from compat_shims._engine.dating.bounds import Bound, Rank, ceiling_of, floor_of, next_after
from compat_shims._engine.dating.declared.formats import Line
from compat_shims._engine.dating.era import Era
from compat_shims._engine.model.library import Library
from compat_shims._engine.process import state, versions
from compat_shims._engine.process.versions import release
from compat_shims._engine.reporting import log


def joined(lines: Iterable[Line], only: Optional[Library] = None) -> Dict[str, List[Bound]]:
    """For the libraries by which code is dated, unless `only` names another."""
    found: Dict[str, List[List[Bound]]] = {}
    for library, bounds in _read(lines, only):
        found.setdefault(library, []).append(bounds)
    return {library: _together(state.libraries[library], ranges) for library, ranges in found.items()}


def latest(lines: Iterable[Line]) -> Dict[str, List[Bound]]:
    """For commands, where each replaces what the one before installed."""
    return dict(_read(lines, None))


def _read(lines: Iterable[Line], only: Optional[Library]) -> Iterator[Tuple[str, List[Bound]]]:
    named = list(_parsed(lines, only))
    holding = [each for each in named if each[2].marker is None or each[2].marker.evaluate({"extra": ""})]
    # A lock for another Python or system still says what the project was written for, if nothing else does.
    covered = {library for library, _, _ in holding}
    holding += [each for each in named if each[0] not in covered and _is_locked(each[2])]
    for library, line, requirement in holding:
        what = f"{line.verb} {requirement.name}{requirement.specifier}"
        limits = (limit for each in requirement.specifier for limit in _limits(each.operator, each.version))
        bounds = [Bound(*limit, line.file, line.number, what, Rank.DECLARED) for limit in sorted(limits)]
        if bounds:
            yield library, bounds


def _is_locked(requirement: Requirement) -> bool:
    return "extra" not in str(requirement.marker) and any(each.operator == "==" for each in requirement.specifier)


def _parsed(lines: Iterable[Line], only: Optional[Library]) -> Iterator[Tuple[str, Line, Requirement]]:
    wanted = [only] if only else [each for each in state.libraries.values() if each.is_dated or each.version]
    libraries = {
        canonicalize_name(each.distribution + build): each.name for each in wanted for build in versions.BUILDS
    }
    for line in lines:
        library = libraries.get(canonicalize_name(re.split(r"[^\w.-]", line.requirement)[0]))
        if library is None:
            continue
        try:
            yield library, line, Requirement(line.requirement)
        except InvalidRequirement:
            log.warning(
                "project file", f"{line.file} has {line.requirement!r}, which is ignored: it is no requirement."
            )


def _limits(operator: str, text: str) -> Iterator[Tuple[str, bool]]:
    """Pairs of version and whether it is an upper bound."""
    if not text[:1].isdigit():
        return
    version = str(release(text))
    exact = version if "." in version or text.endswith("*") else version + ".0"
    if operator in ("==", "===", "~=", ">=", ">"):
        yield version, False
    if operator in ("==", "===", "<="):
        yield next_after(exact), True
    elif operator == "~=":
        yield next_after(version.rpartition(".")[0]), True
    elif operator == "<":
        yield version, True


def _together(library: Library, ranges: List[List[Bound]]) -> List[Bound]:
    """All of them if they agree. Otherwise the span of them all, with the oldest as a hint."""
    bounds = [bound for each in ranges for bound in each]
    oldest = ceiling_of(bounds)
    if oldest is None or not oldest.contradicts(floor_of(bounds)):
        return bounds
    floors, ceilings = ([each for each in map(end, ranges) if each] for end in (floor_of, ceiling_of))
    span = [min(floors, key=lambda each: release(each.version))] if len(floors) == len(ranges) else []
    span += [max(ceilings, key=lambda each: release(each.version))] if len(ceilings) == len(ranges) else []
    # A hint would narrow a span that is old already.
    return span if Era(library, span).is_old() else [*span, oldest._replace(rank=Rank.HINT)]
