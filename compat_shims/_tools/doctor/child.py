"""Imports one module and writes what it learns as JSON. It runs as `python -c`, without compat_shims.

Facts are written as they are learned, so those from before a crash survive it.
"""

import ctypes
import importlib
import importlib.util
import json
import sys
from typing import Any, Dict, Iterator


def learn(name: str) -> Iterator[Dict[str, Any]]:
    try:
        spec = importlib.util.find_spec(name)
    except ImportError:
        spec = None
    if spec is None:
        yield {"absent": True}
        return
    yield {"location": spec.origin if spec.has_location else next(iter(spec.submodule_search_locations or ()), None)}
    module = importlib.import_module(name)
    version = getattr(module, "__version__", None)
    yield {"imported": True, "version": str(version) if version else None}
    if name == "torch" and version:
        yield {"gpus": module.cuda.device_count() if module.cuda.is_available() else 0}
    if name == "tensorflow" and version:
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


def main(name: str, path: str) -> None:
    with open(path, "w", buffering=1) as file:
        try:
            for facts in learn(name):
                print(json.dumps(facts), file=file)
        except Exception as error:
            print(json.dumps({"error": f"{type(error).__name__}: {error}".strip().splitlines()[0]}), file=file)


if __name__ == "__main__":
    main(*sys.argv[1:])
