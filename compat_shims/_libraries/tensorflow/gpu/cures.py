"""The commands that give TensorFlow a GPU build, and the libraries that it loads."""

import os
import sys
from typing import Iterable, List, Optional

from compat_shims._libraries.python.shared import wheels
from compat_shims._libraries.tensorflow.gpu.builds import Build, published_build
from compat_shims._libraries.tensorflow.gpu.machines import Machine
from compat_shims.toolkit import command, pip, release, satisfies

# All of these write to the folder `tensorflow`.
_DISTRIBUTIONS = ("tensorflow", "tensorflow-cpu", "tensorflow-gpu", "tensorflow-intel")
_CUDA_11_WHEELS = ("cuda_runtime", "cuda_nvrtc", "cublas", "cufft", "curand", "cusolver", "cusparse", "cudnn")
_CUDNN_8 = "==8.7.0.84"
# 2.14's extra, like 2.15.0's, asks for a TensorRT that PyPI has for few Pythons or none.
_WITH_EXTRA = ">=2.15"


def gpu_release(version: str, machine: Machine) -> Optional[str]:
    """The series nearest to a version that has a GPU wheel for this Python, if any has."""
    if machine.target.platform not in ("linux-x86_64", "win32-amd64"):
        return None
    own = _series(version)
    if not machine.is_windows and wheels.can_install("tensorflow", f"=={own}.*", machine.target):
        return own if satisfies(own, ">=1.13") else "1.13"
    allowed = ">=1.13,<2.11" if machine.is_windows else ">=1.13"
    every = [_series(each) for each in wheels.releases("tensorflow", machine.target) if satisfies(each, allowed)]
    return next((each for each in every if release(each) >= release(own)), every[-1] if every else None)


def replace_build(series: str, machine: Machine) -> str:
    steps = [pip("uninstall", "-y", *_DISTRIBUTIONS), _install(series, machine)]
    build = published_build(series)
    if build is not None and not _has_extra(series, machine):
        steps += filter(None, [supply_libraries(series, build, machine)])
    return " && ".join(steps)


def supply_libraries(version: str, build: Build, machine: Machine) -> Optional[str]:
    """None if they can be loaded already, or if no package has them."""
    unloadable = [name for name in build.files(machine.is_windows) if name not in machine.loadable]
    if all(name in machine.elsewhere for name in unloadable):
        return _on_path([machine.elsewhere[name] for name in unloadable], machine) if unloadable else None
    series = _series(version)
    is_pips_build = build.files(False) == (published_build(version) or build).files(False)
    if _has_extra(series, machine) and is_pips_build and gpu_release(version, machine) == series:
        return _install(series, machine)
    # A folder of their own, because NVIDIA's wheels for two CUDAs overwrite each other, and torch needs its own.
    home = os.path.join(sys.prefix, "cuda-" + build.cuda)
    if machine.target.platform == "linux-x86_64" and satisfies(build.cuda, ">=11.1,<12") and build.cudnn == "8":
        names = [f"nvidia-{part.replace('_', '-')}-cu11{_CUDNN_8 * (part == 'cudnn')}" for part in _CUDA_11_WHEELS]
        folders = [os.path.join(home, "nvidia", part, "lib") for part in _CUDA_11_WHEELS]
        return f"{pip('install', '--target', home, *names)} && {_on_path(folders, machine)}"
    if satisfies(build.cuda, "<10"):
        return None
    toolkit = "cudatoolkit=" if satisfies(build.cuda, "<12") else "cuda-libraries="
    conda = command(
        "conda", "create", "-y", "-p", home, "-c", "conda-forge", toolkit + build.cuda, "cudnn=" + build.cudnn
    )
    folder = os.path.join(home, *(("Library", "bin") if machine.is_windows else ("lib",)))
    return f"{conda} && {_on_path([folder], machine)}"


def _install(series: str, machine: Machine) -> str:
    """A series and not a version, since only the last release of some has an extra that works."""
    name = "tensorflow-gpu" if satisfies(series, "<2.1") else "tensorflow"
    extra = "[and-cuda]" if _has_extra(series, machine) else ""
    return pip("install", "--upgrade", f"{name}{extra}=={series}.*", *_undeclared_limits(series))


def _undeclared_limits(series: str) -> List[str]:
    limits = [("<2.18", "numpy<2"), ("<2.9", "protobuf<3.21")]
    return [limit for versions, limit in limits if satisfies(series, versions)]


def _has_extra(series: str, machine: Machine) -> bool:
    return not machine.is_windows and satisfies(series, _WITH_EXTRA)


def _on_path(folders: Iterable[str], machine: Machine) -> str:
    distinct = list(dict.fromkeys(folders))
    if machine.is_windows:
        return f'set "PATH={";".join(distinct)};%PATH%"'
    return f'export LD_LIBRARY_PATH={command(":".join(distinct))}"${{LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}}"'


def _series(version: str) -> str:
    return "{}.{}".format(*release(version).release, 0)
