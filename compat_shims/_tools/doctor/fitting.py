"""Which installed releases do not fit each other."""

from typing import Dict, Iterator, Mapping, NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import Problem
from compat_shims._engine.model.shell import command
from compat_shims._engine.process import versions
from compat_shims._libraries.python.shared import wheels
from compat_shims._tools.doctor import remedies
from compat_shims.shim import Fit


class _Misfit(NamedTuple):
    distribution: str
    needed: str
    allowed: str
    symptom: str


def misfits(running: Mapping[str, str], target: wheels.Target) -> Iterator[Problem]:
    """`running` has the version of each distribution that is of interest."""
    found = list(_misfits(running))
    moves = {each: remedies.move_into(each.needed, each.allowed, target) for each in found}
    for each in found:
        version = running[each.distribution]
        message = f"{each.distribution} {version} needs {each.needed}{each.allowed}, not {running[each.needed]}."
        message += f" Without compat_shims, expect: {each.symptom}." if each.symptom else ""
        cure = moves[each]
        if cure is None:
            message += f" No such release can be installed on {target.python} here"
            # Another finding may already say which release this one has to give way to.
            cure = next((moves[other] for other in found if other.needed == each.distribution and moves[other]), None)
            cure = cure or remedies.upgrade(each.distribution, running, target)
            message += (
                f", so change {each.distribution}." if cure else ", so use an earlier Python, or keep the shims on."
            )
        yield Problem("misfit", message, cure or command("compat-shims", "enable"))


def _misfits(running: Mapping[str, str]) -> Iterator[_Misfit]:
    for distribution, version in running.items():
        declared, known = _declared_ranges(distribution), remedies.known_ranges(distribution, version)
        for needed in {**declared, **known}:
            allowed = remedies.both(declared.get(needed), known.get(needed))
            if needed in running and not versions.satisfies(running[needed], allowed):
                fits = (fit for fit in registry.entries(Fit) if (fit.distribution, fit.needs) == (distribution, needed))
                broken = (fit for fit in fits if _is_broken(fit, version, running[needed]))
                yield _Misfit(distribution, needed, allowed, next((fit.symptom for fit in broken), ""))


def _is_broken(fit: Fit, own: str, other: str) -> bool:
    return versions.satisfies(own, fit.versions) and not versions.satisfies(other, fit.range)


def known_misfit(distribution: str) -> str:
    """A sentence on the first of the catalog's pairs that is installed, judging by metadata alone."""
    for fit in (each for each in registry.entries(Fit) if each.distribution == distribution):
        own, other = (versions.published(name)[1] for name in (distribution, fit.needs))
        if own and other and _is_broken(fit, own, other):
            return f"{distribution} {own} needs {fit.needs}{fit.range}, not {other}: {fit.symptom}."
    return ""


def _declared_ranges(distribution: str) -> Dict[str, str]:
    name, version = versions.published(distribution)
    requirements = map(Requirement, (versions.metadata().requires(name) or ()) if version else ())
    return {
        canonicalize_name(each.name): str(each.specifier)
        for each in requirements
        if not each.marker or each.marker.evaluate({"extra": ""})
    }
