"""Probing each library, and gathering what is wrong."""

import platform
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Dict, Iterator, List, Optional

from compat_shims._engine import state, versions
from compat_shims._engine.model.library import Library
from compat_shims._engine.model.shell import command, pip
from compat_shims._fallbacks.installation import find_damage
from compat_shims._tools.doctor import fitting, gpu
from compat_shims._tools.doctor.probing import Probe, probe
from compat_shims._tools.doctor.problems import Problem

_ALSO = (Library("h5py", "h5py"),)
# It is a part of TensorFlow, and cannot be imported on its own.
_NOT_PROBED = ("tensorflow_estimator",)


def examine(seconds: float) -> Dict[str, Any]:
    known = [*state.libraries.values(), *_ALSO]
    libraries = [each for each in known if each.version is None and each.name not in _NOT_PROBED]
    with ThreadPoolExecutor(2) as pool:
        probes = dict(zip(libraries, pool.map(lambda library: _probe_any_name(library, seconds), libraries)))
    present = {library: found for library, found in probes.items() if not found.get("absent")}
    running = {library.distribution: _version(library, found) for library, found in present.items()}
    tensorflow = probes[state.libraries["tensorflow"]]
    torch = probe("torch", seconds) if tensorflow.get("imported") else {}
    machine = gpu.this_machine(torch)

    problems = list(_damage(present))
    # Versions and imports mean little until the files are whole.
    if not problems:
        problems += fitting.misfits({name: version for name, version in running.items() if version})
        problems += _failures(present, problems, seconds)
    problems += gpu.problems(tensorflow, machine)
    return {
        "python": {"executable": sys.executable, "version": platform.python_version()},
        "libraries": [
            {
                "name": library.distribution,
                "version": running[library.distribution],
                "location": found.get("location"),
                "error": found.get("error"),
            }
            for library, found in present.items()
        ],
        "gpu": gpu.summary(tensorflow, torch, machine),
        "findings": [dict(problem._asdict()) for problem in problems],
    }


def _probe_any_name(library: Library, seconds: float) -> Probe:
    probes = (probe(package, seconds) for package in library.packages)
    return next((found for found in probes if not found.get("absent")), {"absent": True})


def _version(library: Library, found: Probe) -> Optional[str]:
    return found.get("version") or versions.published(library.distribution)[1]


def _damage(present: Dict[Library, Probe]) -> Iterator[Problem]:
    for library, found in present.items():
        if found.get("location") and "." not in library.name:
            damage = find_damage(library, found["location"], knows_version=bool(found.get("version")))
            if damage:
                yield Problem("damaged", damage.cause, damage.repair)


def _failures(present: Dict[Library, Probe], misfits: List[Problem], seconds: float) -> List[Problem]:
    """One for each distinct error, since whatever imports a broken library fails as it does."""
    failures: Dict[str, Problem] = {}
    for library, found in present.items():
        if "error" in found:
            name, version = versions.published(library.distribution)
            causes = [each.command for each in misfits if each.message.startswith(library.distribution + " ")]
            if found.get("timed_out"):
                causes = [command("compat-shims", "doctor", "--timeout", f"{5 * seconds:g}")]
            reinstall = pip("install", "--force-reinstall", f"{name}=={version}" if version else name)
            stage = "fails on first use" if found.get("imported") else "cannot be imported"
            message = f"{library.title} {stage} without compat_shims: {found['error']}"
            failures.setdefault(found["error"], Problem("crash", message, " && ".join(causes) or reinstall))
    return list(failures.values())
