"""Which installed releases do not fit each other."""

from typing import Dict, Iterator, Mapping, Optional

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from compat_shims._catalog.fits import FITS
from compat_shims._runtime import versions
from compat_shims._shell import pip
from compat_shims._tools.doctor.problems import Problem

# TensorFlow is published under several names.
_BUILDS = ("", "-cpu", "-gpu", "-macos", "-intel", "-rocm")


def installed_name(distribution: str) -> Optional[str]:
    names = (distribution + build for build in _BUILDS)
    return next((name for name in names if installed_version(name)), None)


def installed_version(distribution: str) -> Optional[str]:
    try:
        return str(versions.metadata().version(distribution))
    except versions.metadata().PackageNotFoundError:
        return None


def misfits(running: Mapping[str, str]) -> Iterator[Problem]:
    """`running` has the version of each distribution that is of interest."""
    for distribution, version in running.items():
        ranges = _declared_ranges(distribution)
        symptoms = {}
        for fit in FITS:
            if fit.distribution == distribution and versions.satisfies(version, fit.versions):
                ranges[fit.needs] = ",".join(filter(None, [ranges.get(fit.needs), fit.range]))
                if fit.needs in running and not versions.satisfies(running[fit.needs], fit.range):
                    symptoms[fit.needs] = f" Without compat_shims, expect: {fit.symptom}."
        for needed, allowed in ranges.items():
            if needed in running and not versions.satisfies(running[needed], allowed):
                yield Problem(
                    "misfit",
                    f"{distribution} {version} needs {needed}{allowed}, not {running[needed]}."
                    + symptoms.get(needed, ""),
                    pip("install", (installed_name(needed) or needed) + allowed),
                )


def _declared_ranges(distribution: str) -> Dict[str, str]:
    name = installed_name(distribution)
    requirements = map(Requirement, (versions.metadata().requires(name) or ()) if name else ())
    return {
        canonicalize_name(each.name): str(each.specifier)
        for each in requirements
        if not each.marker or each.marker.evaluate({"extra": ""})
    }
