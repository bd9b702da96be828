"""Probing each library, and gathering what is wrong."""

import platform
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache, partial
from typing import Any, Callable, Dict, Iterator, List, Optional

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.model.advice import Problem
from compat_shims._engine.model.library import Library
from compat_shims._engine.model.shell import command, pip
from compat_shims._engine.patching.damage import find_damage
from compat_shims._engine.process import references, state, versions
from compat_shims._libraries.python.shared.wheels import can_install, this_target
from compat_shims._tools.doctor import fitting
from compat_shims._tools.doctor.probing import Probe, probe
from compat_shims.shim import Checkup, Fit


def examine(seconds: float) -> Dict[str, Any]:
    registry.load_all()
    ask = lru_cache(maxsize=None)(partial(probe, seconds=seconds))
    libraries = _libraries()
    with ThreadPoolExecutor(2) as pool:
        probes = dict(zip(libraries, pool.map(partial(_probe_any_name, ask), libraries)))
    present = {library: found for library, found in probes.items() if not found.get("absent")}
    running = {library.distribution: _version(library, found) for library, found in present.items()}

    problems = list(_damage(present))
    # Versions and imports mean little until the files are whole.
    is_whole = not problems
    if is_whole:
        problems += fitting.misfits({name: version for name, version in running.items() if version}, this_target())
    summaries = {}
    for checkup in registry.entries(Checkup):
        summaries[checkup.key], found = references.load(checkup.examine)(partial(ask, learner=checkup.learner))
        problems += found
    if is_whole:
        problems += _failures(present, problems, seconds)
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
        **summaries,
        "findings": [dict(problem._asdict()) for problem in problems],
    }


def _libraries() -> List[Library]:
    """Those of the catalog, and whatever else they have to fit."""
    known = {library.distribution: library for library in state.libraries.values()}
    others = {fit.needs: Library(fit.needs, fit.needs) for fit in registry.entries(Fit) if fit.needs not in known}
    return [each for each in (*known.values(), *others.values()) if each.version is None and each.imports_alone]


def _probe_any_name(ask: Callable[..., Probe], library: Library) -> Probe:
    learner = next((each.learner for each in registry.entries(Checkup) if each.library == library.name), "")
    probes = (ask(package, learner=learner if package == library.name else "") for package in library.packages)
    return next((found for found in probes if not found.get("absent")), {"absent": True})


def _version(library: Library, found: Probe) -> Optional[str]:
    return found.get("version") or versions.published(library.distribution)[1]


def _damage(present: Dict[Library, Probe]) -> Iterator[Problem]:
    for library, found in present.items():
        if found.get("location") and "." not in library.name:
            damage = find_damage(library, found["location"], knows_version=bool(found.get("version")))
            if damage:
                yield Problem("damaged", damage.cause, damage.repair)


def _failures(present: Dict[Library, Probe], known: List[Problem], seconds: float) -> List[Problem]:
    """One for each distinct error, since whatever imports a broken library fails as it does."""
    failures: Dict[str, Problem] = {}
    for library, found in present.items():
        if "error" in found:
            causes = [each.command for each in known if each.message.startswith(library.distribution + " ")]
            if found.get("timed_out"):
                causes = [command("compat-shims", "doctor", "--timeout", f"{5 * seconds:g}")]
            stage = "fails on first use" if found.get("imported") else "cannot be imported"
            message = f"{library.title} {stage} without compat_shims: {found['error']}"
            cure = " && ".join(dict.fromkeys(causes)) or _repair(library, found["error"])
            failures.setdefault(found["error"], Problem("crash", message, cure))
    return list(failures.values())


def _repair(library: Library, error: str) -> str:
    """Where installing it again cannot help, the command shows where the import fails."""
    name, version = versions.published(library.distribution)
    pin = f"=={version}" if version else ""
    if "SIGILL" in error or not can_install(name, pin, this_target()):
        return command(sys.executable, "-X", "faulthandler", "-c", "import " + library.name)
    if error.startswith("ModuleNotFoundError"):
        return f"{pip('install', '--force-reinstall', '--no-deps', name + pin)} && {pip('install', name + pin)}"
    # With its dependencies, pip would move them all to their newest releases.
    return pip("install", "--force-reinstall", "--no-deps", name + pin)
