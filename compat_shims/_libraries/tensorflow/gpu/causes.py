"""The usual causes, each with the command that mends it."""

import re
import sys
from typing import Any, Callable, Dict, Iterator, List, Optional, Tuple

from compat_shims._libraries.tensorflow.gpu import cures
from compat_shims._libraries.tensorflow.gpu.builds import Build, build_of
from compat_shims._libraries.tensorflow.gpu.machines import LIBRARY_NAME, Machine, this_machine
from compat_shims.toolkit import Problem, command, published, release, satisfies

Probe = Dict[str, Any]
_LISTING = "from tensorflow.python.client import device_lib; device_lib.list_local_devices()"
_IS_GPU_BUILD = "import tensorflow as tf; print(tf.test.is_built_with_cuda())"
# From here on, TensorFlow looks into NVIDIA's wheels beside it.
_FINDS_WHEELS = ">=2.14"


def examine(probe: Callable[[str], Probe]) -> Tuple[str, List[Problem]]:
    tensorflow = {"version": published("tensorflow")[1], **probe("tensorflow")}
    torch = probe("torch") if tensorflow.get("imported") else {}
    machine = this_machine(torch.get("gpus", 0))
    return summary(tensorflow, torch, machine), list(problems(tensorflow, machine))


def summary(tensorflow: Probe, torch: Probe, machine: Machine) -> str:
    seen = [
        f"{name} sees {probe['gpus']}"
        for name, probe in (("TensorFlow", tensorflow), ("torch", torch))
        if "gpus" in probe
    ]
    return "; ".join(["an NVIDIA GPU is present" if machine.gpus else "no NVIDIA GPU found, which is no fault", *seen])


def problems(tensorflow: Probe, machine: Machine) -> Iterator[Problem]:
    # Until 1.13, a GPU build cannot even be imported without its libraries.
    if tensorflow["version"] and re.search(LIBRARY_NAME, tensorflow.get("error", "")):
        yield from _library_causes(tensorflow, machine)
    elif machine.gpus and not tensorflow.get("gpus") and "cuda_build" in tensorflow:
        yield from list(_causes(tensorflow, machine)) or [_last_resort(tensorflow, machine)]


def _causes(tensorflow: Probe, machine: Machine) -> Iterator[Problem]:
    hidden = _why_hidden(machine)
    if hidden:
        yield Problem(
            "gpu",
            f"CUDA_VISIBLE_DEVICES is {machine.visible_devices!r}, which hides every GPU{hidden}",
            "set CUDA_VISIBLE_DEVICES=" if machine.is_windows else "unset CUDA_VISIBLE_DEVICES",
        )
    if tensorflow["driver_cuda"] is None:
        yield Problem("gpu", "The NVIDIA driver cannot be loaded. Install it, until this lists the GPU.", "nvidia-smi")
    if not tensorflow["cuda_build"]:
        yield _wrong_build(tensorflow["version"], machine)
        return
    build, driver = _build(tensorflow), tensorflow["driver_cuda"]
    if build and driver and _is_too_old(driver, build):
        message = f"The driver supports CUDA up to {driver}, and the build wants {build.cuda}."
        yield Problem("gpu", message + " Update it until this shows that.", "nvidia-smi")
    yield from _library_causes(tensorflow, machine)


def _why_hidden(machine: Machine) -> Optional[str]:
    """The end of a sentence. CUDA stops reading the list at the first entry that names no GPU."""
    if machine.visible_devices is None:
        return None
    first = machine.visible_devices.split(",")[0].strip()
    number = re.match(r"\d+", first)
    if number:
        last = len(machine.gpus) - 1
        return f": they are numbered from 0, and the last is {last}." if int(number.group()) > last else None
    if first.startswith("GPU-"):
        return None if any(each.startswith(first) or not each for each in machine.gpus) else ": none has that UUID."
    return None if first.startswith("MIG-") else "."


def _is_too_old(driver: str, build: Build) -> bool:
    """Since CUDA 11, a driver runs every release with its major version."""
    return release(driver) < release(build.cuda if satisfies(build.cuda, "<11") else build.cuda.partition(".")[0])


def _wrong_build(version: str, machine: Machine) -> Problem:
    series, python = cures.gpu_release(version, machine), machine.target.python
    if machine.is_windows and satisfies(version, ">=2.11"):
        message = "TensorFlow has had no GPU support on native Windows since 2.10; torch has."
        if series is None:
            return Problem("gpu", f"{message} 2.10 has no wheel for {python}, so use WSL2.", "wsl --install")
        message += " Use WSL2, or go back to 2.10."
    else:
        message = f"This TensorFlow {version} is a CPU-only build."
        if series is None:
            message += f" PyPI has no GPU build for {python} on {machine.target.platform}."
            message += " Take one from conda-forge or NVIDIA, until this prints True."
            return Problem("gpu", message, command(sys.executable, "-c", _IS_GPU_BUILD))
        if not satisfies(version, f"=={series}.*"):
            message += f" The nearest GPU build for {python} is {series}."
    return Problem("gpu", message, cures.replace_build(series, machine))


def _library_causes(tensorflow: Probe, machine: Machine) -> Iterator[Problem]:
    version, build = tensorflow["version"], _build(tensorflow)
    missing = [name for name in build.files(machine.is_windows) if not _loads(name, version, machine)] if build else []
    if build is None or not missing:
        return
    message = f"tensorflow {version} wants CUDA {build.cuda} and cuDNN {build.cudnn}, and cannot load "
    message += ", ".join(missing) + "."
    kinds = tuple(re.sub(r"[\d.]*\d(\.dll)?$", "", name) for name in missing)
    others = {name for name in (*machine.loadable, *machine.elsewhere) if name.startswith(kinds)}
    others = {name for name in others if name.count(".") < 4 and not name.startswith(tuple(missing))}
    if all(name in machine.elsewhere for name in missing):
        message += " They are installed, but in folders where it does not look."
    elif others:
        message += f" It cannot use {', '.join(sorted(others))}, with which another framework may work."
    cure = cures.supply_libraries(version, build, machine)
    if cure is None:
        message += " No package has them any more, so move to 1.13, which has the same API."
    yield Problem("gpu", message, cure or cures.replace_build("1.13", machine))


def _loads(name: str, version: str, machine: Machine) -> bool:
    folder = machine.elsewhere.get(name, "")
    is_in_wheel = bool(re.search(r"-packages/nvidia/\w+/lib$", folder))
    return name in machine.loadable or (is_in_wheel and satisfies(version, _FINDS_WHEELS))


def _last_resort(tensorflow: Probe, machine: Machine) -> Problem:
    build = _build(tensorflow)
    cure = cures.supply_libraries(tensorflow["version"], build, machine) if build else None
    if cure:
        message = "TensorFlow does not see the GPU. Its libraries are in NVIDIA's wheels, which some releases overlook."
        return Problem("gpu", message, cure)
    return Problem(
        "gpu",
        "TensorFlow does not see the GPU, and none of the usual causes applies. Its own log names what it lacks.",
        ("" if machine.is_windows else "TF_CPP_MIN_LOG_LEVEL=0 TF_CPP_MAX_VLOG_LEVEL=3 ")
        + command(sys.executable, "-c", _LISTING),
    )


def _build(tensorflow: Probe) -> Optional[Build]:
    return build_of(tensorflow["version"], tensorflow.get("cuda"), tensorflow.get("cudnn"))
