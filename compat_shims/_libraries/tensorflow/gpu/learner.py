"""What `doctor`'s child process asks of TensorFlow and of torch. It runs without compat_shims."""

import ctypes
import importlib
import os
import sys
from typing import Any, Dict, Iterator


def more_facts(module: Any) -> Iterator[Dict[str, Any]]:
    if module.__name__ == "torch":
        yield {"gpus": module.cuda.device_count() if module.cuda.is_available() else 0}
    else:
        os.environ["TF_FORCE_GPU_ALLOW_GROWTH"] = "true"
        build = dict(module.sysconfig.get_build_info()) if hasattr(module.sysconfig, "get_build_info") else {}
        yield {
            "cuda_build": module.test.is_built_with_cuda(),
            "cuda": build.get("cuda_version"),
            "cudnn": build.get("cudnn_version"),
            "driver_cuda": driver_cuda(),
        }
        devices = importlib.import_module("tensorflow.python.client.device_lib").list_local_devices()
        yield {"gpus": sum(device.device_type == "GPU" for device in devices)}


def driver_cuda() -> Any:
    """The newest CUDA that the NVIDIA driver supports, or None without a driver."""
    try:
        driver = ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
    except OSError:
        return None
    number = ctypes.c_int()
    driver.cuDriverGetVersion(ctypes.byref(number))
    return f"{number.value // 1000}.{number.value % 1000 // 10}"
