import os
import subprocess
import sys

import pytest

from compat_shims._libraries.python.shared.wheels import Target
from compat_shims._libraries.tensorflow.gpu import causes, machines

CUDA_BUILD = {"version": "2.15.0", "gpus": 0, "cuda_build": True, "cuda": "12.2", "cudnn": "8", "driver_cuda": "12.4"}
CUDA_12 = [
    f"lib{name}"
    for name in "cudart.so.12 cublas.so.12 cublasLt.so.12 cufft.so.11 cusolver.so.11 cusparse.so.12 cudnn.so.8".split()
]
CUDA_11 = [
    f"lib{name}"
    for name in (
        "cudart.so.11.0 cublas.so.11 cublasLt.so.11 cufft.so.10 curand.so.10 cusolver.so.11 cusparse.so.11 cudnn.so.8"
    ).split()
]
LINUX, WINDOWS = Target("linux-x86_64", 10), Target("win32-amd64", 10)
MACHINE = machines.Machine(LINUX, ["GPU-5fd4f087", "GPU-ab12cd34"], None, CUDA_12, {})
CPU_BUILD = {"cuda_build": False, "cuda": None, "cudnn": None}
RELEASE_2_11 = {"version": "2.11.0", "cuda": "11.2"}
UNTOLD = {"cuda": None, "cudnn": None}


def only_in_wheels(names):
    return {"loadable": [], "elsewhere": dict.fromkeys(names, "/env/site-packages/nvidia/cublas/lib")}


@pytest.mark.parametrize(
    "probe, machine, words",
    [
        (CPU_BUILD, {}, ["CPU-only build", "tensorflow[and-cuda]==2.15.*"]),
        ({**CPU_BUILD, "version": "2.14.0"}, {}, ["'tensorflow==2.14.*'", "nvidia-cudnn-cu11"]),
        ({**CPU_BUILD, "version": "2.4.1"}, {}, ["nearest GPU build for Python 3.10 is 2.8"]),
        (CPU_BUILD, {"target": Target("linux-aarch64", 10)}, ["PyPI has no GPU build"]),
        (
            CPU_BUILD,
            {"target": WINDOWS},
            ["native Windows", "tensorflow-intel", "tensorflow==2.10.*", "cudatoolkit=11.2"],
        ),
        (CPU_BUILD, {"target": WINDOWS._replace(minor=11)}, ["no wheel for Python 3.11", "wsl --install"]),
        ({}, {"visible_devices": "-1"}, ["CUDA_VISIBLE_DEVICES is '-1'"]),
        ({}, {"visible_devices": ""}, ["unset CUDA_VISIBLE_DEVICES"]),
        ({}, {"visible_devices": "2,0"}, ["the last is 1"]),
        ({}, {"visible_devices": "GPU-77"}, ["none has that UUID"]),
        ({}, {"visible_devices": "1,2"}, ["none of the usual causes"]),
        ({}, {"visible_devices": "GPU-ab12"}, ["none of the usual causes"]),
        ({"driver_cuda": None}, {}, ["driver cannot be loaded"]),
        ({"driver_cuda": "11.4"}, {}, ["up to 11.4"]),
        ({}, {"loadable": CUDA_11}, ["CUDA 12.2 and cuDNN 8", "cannot use libcublas.so.11", "--upgrade"]),
        ({}, {"loadable": [name for name in CUDA_12 if "solver" not in name]}, ["cannot load libcusolver.so.11."]),
        ({}, only_in_wheels(CUDA_12), ["some releases overlook", "export LD_LIBRARY_PATH=/env/"]),
        (RELEASE_2_11, only_in_wheels(CUDA_11), ["where it does not look", "export LD_LIBRARY_PATH=/env/"]),
        (RELEASE_2_11, only_in_wheels(CUDA_12), ["cannot use libcublas.so.12", "--target", "nvidia-cublas-cu11"]),
        ({**UNTOLD, "version": "1.15.5"}, {}, ["wants CUDA 10.0 and cuDNN 7", "libcudart.so.12", "cudatoolkit=10.0"]),
        ({"version": "2.3.0", "cuda": "10.1", "cudnn": 7}, {"loadable": ["libcudart.so.10.2"]}, ["cudatoolkit=10.1"]),
        (
            {"version": "2.10.0", "cuda": "64_112", "cudnn": "64_8"},
            {"target": WINDOWS, "loadable": ["cudart64_110.dll"]},
            ["wants CUDA 11.2", "load cublas64_11.dll", 'set "PATH='],
        ),
        (
            {**UNTOLD, "version": "1.13.1", "error": "ImportError: libcublas.so.10.0: cannot open shared object file"},
            {"gpus": []},
            ["cudatoolkit=10.0"],
        ),
        ({}, {}, ["none of the usual causes"]),
    ],
)
def test_why_the_gpu_is_not_seen(probe, machine, words):
    [problem] = causes.problems({**CUDA_BUILD, **probe}, MACHINE._replace(**machine))
    assert not [word for word in words if word not in f"{problem.message} {problem.command}"], problem


def test_no_gpu_and_a_working_gpu_are_no_fault():
    assert not list(causes.problems({**CUDA_BUILD, **CPU_BUILD}, MACHINE._replace(gpus=[])))
    assert not list(causes.problems({**CUDA_BUILD, "gpus": 1}, MACHINE))


def test_the_advised_path_makes_the_libraries_loadable(tmp_path, monkeypatch):
    site = tmp_path / "with space" / "site-packages"
    for name in CUDA_11:
        folder = site / "nvidia" / name.partition(".")[0] / "lib"
        folder.mkdir(parents=True)
        (folder / name).touch()
    tool = tmp_path / "nvidia-smi"
    tool.write_text("#!/bin/sh\necho 'GPU 0: Tesla T4 (UUID: GPU-5fd4f087)'\necho '  MIG 1g Device 0: (UUID: MIG-1)'\n")
    tool.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setattr(sys, "path", [*sys.path, str(site)])
    for variable in ("LD_LIBRARY_PATH", "CUDA_VISIBLE_DEVICES"):
        monkeypatch.delenv(variable, raising=False)
    machine = machines.this_machine(0)._replace(loadable=[])
    assert machine.gpus == ["GPU-5fd4f087"]

    [problem] = causes.problems({**CUDA_BUILD, **RELEASE_2_11}, machine)
    path = subprocess.check_output(problem.command + ' && printf %s "$LD_LIBRARY_PATH"', shell=True)
    monkeypatch.setenv("LD_LIBRARY_PATH", path.decode())
    assert set(CUDA_11) <= set(machines.this_machine(0).loadable)
