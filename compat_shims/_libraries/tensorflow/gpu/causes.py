"""The usual causes, each with the command that mends it."""

import os
import re
import shutil
import subprocess
import sys
from glob import glob
from pathlib import Path
from typing import Any, Callable, Dict, Iterator, List, NamedTuple, Optional, Tuple

from compat_shims.toolkit import Problem, command, pip, published, satisfies

Probe = Dict[str, Any]
_NVIDIA_VENDOR, _DISPLAY_CLASS = "0x10de", "0x03"


class Machine(NamedTuple):
    has_gpu: bool
    is_windows: bool
    visible_devices: Optional[str]
    # File names of the CUDA runtime and cuDNN libraries that could be loaded.
    libraries: List[str]


def examine(probe: Callable[[str], Probe]) -> Tuple[str, List[Problem]]:
    tensorflow = probe("tensorflow")
    torch = probe("torch") if tensorflow.get("imported") else {}
    machine = this_machine(torch)
    return summary(tensorflow, torch, machine), list(problems(tensorflow, machine))


def this_machine(torch: Probe) -> Machine:
    has_gpu = bool(torch.get("gpus")) or _has_nvidia_card() or "GPU " in _output("nvidia-smi", "-L")
    return Machine(has_gpu, sys.platform == "win32", os.environ.get("CUDA_VISIBLE_DEVICES"), _cuda_libraries())


def summary(tensorflow: Probe, torch: Probe, machine: Machine) -> str:
    seen = [
        f"{name} sees {probe['gpus']}"
        for name, probe in (("TensorFlow", tensorflow), ("torch", torch))
        if "gpus" in probe
    ]
    return "; ".join(
        ["an NVIDIA GPU is present" if machine.has_gpu else "no NVIDIA GPU found, which is no fault", *seen]
    )


def problems(tensorflow: Probe, machine: Machine) -> Iterator[Problem]:
    if not machine.has_gpu or tensorflow.get("gpus") or "cuda_build" not in tensorflow:
        return
    causes = list(_causes(tensorflow, machine))
    listing = "from tensorflow.python.client import device_lib; device_lib.list_local_devices()"
    yield from causes or [
        Problem(
            "gpu",
            "TensorFlow does not see the GPU, and none of the usual causes applies. Its own log names what it lacks.",
            ("" if machine.is_windows else "TF_CPP_MIN_LOG_LEVEL=0 TF_CPP_MAX_VLOG_LEVEL=3 ")
            + command(sys.executable, "-c", listing),
        )
    ]


def _causes(tensorflow: Probe, machine: Machine) -> Iterator[Problem]:
    version = tensorflow["version"]
    if machine.visible_devices is not None and not re.match(r"\s*(\d|GPU-|MIG-)", machine.visible_devices):
        yield Problem(
            "gpu",
            f"CUDA_VISIBLE_DEVICES is {machine.visible_devices!r}, which hides every GPU.",
            "set CUDA_VISIBLE_DEVICES=" if machine.is_windows else "unset CUDA_VISIBLE_DEVICES",
        )
    if tensorflow["driver_cuda"] is None:
        yield Problem("gpu", "The NVIDIA driver cannot be loaded. Install it, until this lists the GPU.", "nvidia-smi")
    if machine.is_windows and satisfies(version, ">=2.11"):
        yield Problem(
            "gpu",
            "TensorFlow has had no GPU support on native Windows since 2.10; torch has. Use WSL2, or go back to 2.10.",
            pip("install", "tensorflow<2.11"),
        )
    elif not tensorflow["cuda_build"]:
        removal = pip("uninstall", "-y", published("tensorflow")[0])
        yield Problem("gpu", f"This TensorFlow {version} is a CPU-only build.", f"{removal} && {_gpu_build(version)}")
    elif tensorflow["cuda"]:
        yield from _cuda_causes(tensorflow, machine)


def _cuda_causes(tensorflow: Probe, machine: Machine) -> Iterator[Problem]:
    cuda, cudnn = _dotted(str(tensorflow["cuda"])), _dotted(str(tensorflow["cudnn"]))
    driver = tensorflow["driver_cuda"]
    if driver and int(driver.partition(".")[0]) < int(cuda.partition(".")[0]):
        yield Problem(
            "gpu",
            f"The driver supports CUDA up to {driver}, and the build wants {cuda}. Update it until this shows that.",
            "nvidia-smi",
        )
    found = {
        kind: sorted({_dotted(name) for name in machine.libraries if kind in name}) for kind in ("cudart", "cudnn")
    }
    if not _has_match(cuda, found["cudart"]) or not _has_match(cudnn, found["cudnn"]):
        is_on_pypi = satisfies(tensorflow["version"], ">=2.14") and not machine.is_windows
        conda = command("conda", "install", "-c", "conda-forge", "cudatoolkit=" + cuda, "cudnn=" + cudnn)
        yield Problem(
            "gpu",
            f"The build wants CUDA {cuda} and cuDNN {cudnn}; found CUDA {', '.join(found['cudart']) or 'none'} and "
            f"cuDNN {', '.join(found['cudnn']) or 'none'}. torch brings its own copies, so it can work regardless.",
            _gpu_build(tensorflow["version"]) if is_on_pypi else conda,
        )


def _gpu_build(version: str) -> str:
    name = "tensorflow[and-cuda]" if satisfies(version, ">=2.14") else "tensorflow"
    return pip("install", f"{'tensorflow-gpu' if satisfies(version, '<2.1') else name}=={version}")


def _dotted(text: str) -> str:
    """The version in `libcudart.so.11.0`, or in Windows's `cudart64_110.dll` and `64_112`."""
    windows = re.search(r"64_(\d\d?)(\d?)", text)
    if windows:
        return ".".join(filter(None, windows.groups()))
    return ".".join(re.findall(r"\d+", text)[:2])


def _has_match(wanted: str, found: List[str]) -> bool:
    """CUDA 10's minor releases are incompatible; otherwise the major version is enough."""
    parts = 2 if wanted.startswith("10.") else 1
    return wanted.split(".")[:parts] in [each.split(".")[:parts] for each in found]


def _has_nvidia_card() -> bool:
    return any(
        (device / "vendor").read_text().strip() == _NVIDIA_VENDOR
        and (device / "class").read_text().startswith(_DISPLAY_CLASS)
        for device in Path("/sys/bus/pci/devices").glob("*")
    )


def _cuda_libraries() -> List[str]:
    folders = os.environ.get("PATH" if sys.platform == "win32" else "LD_LIBRARY_PATH", "").split(os.pathsep)
    folders += [os.path.join(sys.prefix, "lib")] + [os.path.join(site, "nvidia", "*", "lib") for site in sys.path]
    files = [file for folder in filter(None, folders) for file in glob(os.path.join(folder, "*cud*"))]
    listing = " ".join(files) + _output("/sbin/ldconfig", "-p")
    return sorted(set(re.findall(r"lib(?:cudart|cudnn)\.so\.[\d.]+|(?:cudart|cudnn)64_\d+\.dll", listing)))


def _output(*words: str) -> str:
    if not shutil.which(words[0]):
        return ""
    try:
        done = subprocess.run(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, timeout=20, errors="replace")
    except subprocess.TimeoutExpired:
        return ""
    return done.stdout
