"""Commands that make two releases fit, out of those that have a wheel for the Python at hand."""

from typing import Dict, List, Mapping, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.shell import pip
from compat_shims._engine.process import state, versions
from compat_shims._libraries.python.shared import wheels
from compat_shims.shim import Fit


def known_ranges(distribution: str, version: str) -> Dict[str, str]:
    """What the catalog says that a release needs."""
    ranges: Dict[str, str] = {}
    for fit in registry.entries(Fit):
        if fit.distribution == distribution and versions.satisfies(version, fit.versions):
            ranges[fit.needs] = both(ranges.get(fit.needs), fit.range)
    return ranges


def both(one: Optional[str], other: Optional[str]) -> str:
    return ",".join(filter(None, [one, other]))


def move_into(needed: str, allowed: str, target: wheels.Target) -> Optional[str]:
    pins = _pins(needed, allowed, target)
    return pip("install", *pins) if pins else None


def upgrade(distribution: str, running: Mapping[str, str], target: wheels.Target) -> Optional[str]:
    """To the newest release, with whatever that one needs of the others."""
    name = versions.published(distribution)[0]
    newest = wheels.newest(name, f">{versions.release(running[distribution])}", target)
    if newest is None:
        return None
    ranges = known_ranges(distribution, newest).items()
    pins = [_pins(needed, allowed, target) for needed, allowed in ranges if needed in running]
    words = [word for each in pins for word in each or ()]
    return pip("install", f"{name}>={newest}", *words) if all(pins) else None


def _pins(needed: str, allowed: str, target: wheels.Target) -> Optional[List[str]]:
    """The range, and the limits of the release that pip will take from it; None if one of them cannot be had."""
    libraries = (each for each in state.libraries.values() if each.distribution == needed)
    published = {needed: versions.published(needed)[0]}
    published.update((name, name) for each in libraries for name in each.released_with)
    wanted = dict.fromkeys(published.values(), allowed)
    for distribution, name in published.items():
        chosen = wheels.newest(name, allowed, target)
        for other, limit in known_ranges(distribution, chosen).items() if chosen else ():
            other = versions.published(other)[0]
            wanted[other] = both(wanted.get(other), limit)
    is_possible = all(wheels.can_install(name, limit, target) for name, limit in wanted.items())
    return [name + limit for name, limit in wanted.items()] if is_possible else None
