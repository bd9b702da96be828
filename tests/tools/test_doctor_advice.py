"""Each `pip install` that `doctor` can print for a misfit or a GPU resolves on the Python that it is printed for."""

import json
import os
import shlex
import subprocess
import sys
from itertools import groupby

import pytest

from compat_shims._engine.catalog.registry import registry
from compat_shims._engine.process import versions
from compat_shims._libraries.python.shared import wheels
from compat_shims._libraries.tensorflow.gpu import causes
from compat_shims._libraries.tensorflow.gpu.machines import Machine
from compat_shims._tools.doctor import fitting
from compat_shims.shim import Fit
from tests.support import stacks

TARGETS = [wheels.Target(platform, minor) for platform in wheels.PLATFORMS for minor in range(6, 16)]
# TensorFlow needs these releases, which have no wheel and which pip builds without a compiler.
ONLY_AS_SOURCE = ["gast==0.2.2", "termcolor==1.1.0", "wrapt==1.12.1", "clang==5.0", "jax==0.4.13"]


@pytest.fixture(autouse=True)
def nothing_installed(monkeypatch):
    registry.load_all()
    monkeypatch.setattr(versions, "published", lambda name: (name, None))


def gpu_problems(target):
    machine = Machine(target, [""], None, [], {})
    for version in wheels.releases("tensorflow", target):
        for is_gpu_build in (False, True) if versions.satisfies(version, ">=1.5") else (False,):
            if not is_gpu_build or target.platform == "linux-x86_64":
                probe = {"version": version, "gpus": 0, "cuda_build": is_gpu_build, "driver_cuda": "13.0"}
                yield from causes.problems(probe, machine)


def misfit_problems(target):
    for fit in registry.entries(Fit):
        own = [each for each in wheels.releases(fit.distribution, target) if versions.satisfies(each, fit.versions)]
        others = [each for each in wheels.releases(fit.needs, target) if not versions.satisfies(each, fit.range)]
        for version in own if others else ():
            yield from fitting.misfits({fit.distribution: version, fit.needs: others[-1]}, target)


def installs(target):
    """The requirements in each distinct command."""
    problems = (*gpu_problems(target), *misfit_problems(target))
    steps = {tuple(shlex.split(step)) for each in problems for step in each.command.split(" && ")}
    arguments = {words[4:] for words in steps if words[1:4] == ("-m", "pip", "install")}
    return sorted({tuple(word for word in each if not word.startswith(("--", sys.prefix))) for each in arguments})


@pytest.mark.parametrize(
    "minor, running, ending",
    [
        (8, {"keras": "2.2.4", "h5py": "3.8.0"}, ["h5py<3"]),
        (7, {"keras": "2.2.4", "tensorflow": "2.11.0"}, ["tensorflow<2", "protobuf<3.21", "h5py<3", "numpy<1.20,<2"]),
        (12, {"keras-tuner": "1.0.1", "tensorflow": "2.19.0"}, ["keras-tuner>=1.4.8"]),
        (12, {"tf-slim": "1.1.0", "tensorflow": "2.19.0"}, ["compat-shims", "enable"]),
        (11, {"dm-haiku": "0.0.9", "jax": "0.6.2"}, ["jax<0.4.14", "jaxlib<0.4.14", "scipy<1.13", "numpy<2"]),
        (12, {"dm-haiku": "0.0.9", "jax": "0.6.2"}, ["dm-haiku>=0.0.17", "jax>0.4.26", "jaxlib>0.4.26"]),
    ],
)
def test_the_cure_for_a_misfit_depends_on_the_python(minor, running, ending):
    [problem] = fitting.misfits(running, wheels.Target("linux-x86_64", minor))
    assert shlex.split(problem.command)[-len(ending) :] == ending


def test_a_release_that_is_newer_than_the_table_is_taken_on_trust():
    target = wheels.Target("linux-x86_64", 12)
    assert wheels.can_install("keras", ">=99.1", target) and not wheels.can_install("tensorflow", "<2.11", target)


@pytest.fixture(scope="module")
def built_wheels(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheels")
    command = [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--no-cache-dir", "-w", folder]
    subprocess.run([*command, *ONLY_AS_SOURCE], check=True, env=dict(os.environ, WRAPT_INSTALL_EXTENSIONS="false"))
    return folder


@pytest.mark.slow
@pytest.mark.stack
@pytest.mark.parametrize(
    "targets", [list(each) for _, each in groupby(TARGETS, lambda each: each.platform)], ids=wheels.PLATFORMS
)
def test_every_command_resolves(targets, built_wheels):
    runs = [(*target, requirements) for target in targets for requirements in installs(target)]
    # What doctor once advised shows that a failure would be seen.
    controls = [("win32-amd64", 11, ["tensorflow<2.11"]), ("linux-x86_64", 11, ["tensorflow[and-cuda]==2.15.0"])]
    done = subprocess.run(
        [sys.executable, stacks.ROOT / "tests" / "support" / "dry_runs.py", "--find-links", built_wheels],
        input=json.dumps(runs + controls).encode(),
        stdout=subprocess.PIPE,
        env=dict(os.environ, PYTHONPATH=str(stacks.library_folder("pip==26.2.1", "python313"))),
        check=True,
    )
    errors = json.loads(done.stdout)
    assert all("No matching distribution" in error for error in errors[len(runs) :]), errors[len(runs) :]
    assert not [(run, error) for run, error in zip(runs, errors) if error]
