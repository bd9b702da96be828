import pytest

from compat_shims._libraries.tensorflow.gpu import causes

CUDA_BUILD = {"version": "2.15.0", "gpus": 0, "cuda_build": True, "cuda": "12.2", "cudnn": "8", "driver_cuda": "12.4"}
MACHINE = causes.Machine(True, False, None, ["libcudart.so.12", "libcudnn.so.8"])


@pytest.mark.parametrize(
    "probe, machine, words",
    [
        ({"cuda_build": False}, {}, "CPU-only build"),
        ({"cuda_build": False}, {"is_windows": True}, "native Windows"),
        ({}, {"visible_devices": "-1"}, "CUDA_VISIBLE_DEVICES is '-1'"),
        ({}, {"visible_devices": ""}, "unset CUDA_VISIBLE_DEVICES"),
        ({"driver_cuda": None}, {}, "driver cannot be loaded"),
        ({"driver_cuda": "11.4"}, {}, "up to 11.4"),
        (
            {},
            {"libraries": ["libcudart.so.11.0", "libcudnn.so.9"]},
            "CUDA 12.2 and cuDNN 8; found CUDA 11.0 and cuDNN 9",
        ),
        ({"version": "2.3.0", "cuda": "10.1", "cudnn": "8"}, {"libraries": ["libcudart.so.10.2"]}, "cudatoolkit=10.1"),
        ({"version": "2.10.0", "cuda": "64_112", "cudnn": "64_8"}, {"is_windows": True}, "wants CUDA 11.2"),
        ({}, {}, "none of the usual causes"),
    ],
)
def test_why_the_gpu_is_not_seen(probe, machine, words):
    [problem] = causes.problems({**CUDA_BUILD, **probe}, MACHINE._replace(**machine))
    assert words in f"{problem.message} {problem.command}"


def test_no_gpu_and_a_working_gpu_are_no_fault():
    assert not list(causes.problems({**CUDA_BUILD, "cuda_build": False}, MACHINE._replace(has_gpu=False)))
    assert not list(causes.problems({**CUDA_BUILD, "gpus": 1}, MACHINE))
