"""Which installed releases do not fit each other."""

from typing import Dict, Iterator, Mapping

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import Problem
from compat_shims._engine.model.shell import pip
from compat_shims._engine.process import state, versions
from compat_shims.shim import Fit


def misfits(running: Mapping[str, str]) -> Iterator[Problem]:
    """`running` has the version of each distribution that is of interest."""
    for distribution, version in running.items():
        ranges = _declared_ranges(distribution)
        symptoms = {}
        for fit in registry.entries(Fit):
            if fit.distribution == distribution and versions.satisfies(version, fit.versions):
                ranges[fit.needs] = ",".join(filter(None, [ranges.get(fit.needs), fit.range]))
                if fit.needs in running and not versions.satisfies(running[fit.needs], fit.range):
                    symptoms[fit.needs] = f" Without compat_shims, expect: {fit.symptom}."
        for needed, allowed in ranges.items():
            if needed in running and not versions.satisfies(running[needed], allowed):
                libraries = (each for each in state.libraries.values() if each.distribution == needed)
                names = [versions.published(needed)[0], *(name for each in libraries for name in each.released_with)]
                yield Problem(
                    "misfit",
                    f"{distribution} {version} needs {needed}{allowed}, not {running[needed]}."
                    + symptoms.get(needed, ""),
                    pip("install", *(name + allowed for name in names)),
                )


def known_misfit(distribution: str) -> str:
    """A sentence on the first of the catalog's pairs that is installed, judging by metadata alone."""
    for fit in (each for each in registry.entries(Fit) if each.distribution == distribution):
        own, other = (versions.published(name)[1] for name in (distribution, fit.needs))
        if own and other and versions.satisfies(own, fit.versions) and not versions.satisfies(other, fit.range):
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
