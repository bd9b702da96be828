"""The index of the catalog. Each library's shims are the `SHIMS` lists of the files in its package.

This file is read at activation; the packages are read when their library is imported.
"""

import os
import sys

from compat_shims import _engine
from compat_shims._engine.model.library import Library

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Tuple

_HERE = __name__ + "."
# The engine's path is one that `warnings` looks through, and our wrappers need the same.
__path__ = [os.path.join(_engine.__path__[0], os.pardir, "_libraries")]


def _watched(*modules: str) -> "Tuple[str, ...]":
    """Before 3.7 watching a module changes its type, and these libraries had removed nothing by then."""
    return modules if sys.version_info >= (3, 7) else ()


_STANDARD_MODULES = (
    "collections",
    "inspect",
    "time",
    "base64",
    "fractions",
    "cgi",
    "asyncio",
    "platform",
    "configparser",
)
_UNITTEST = ("unittest",) if sys.version_info >= (3, 12) else ()
_OF_KERAS = ("__internal__", "__version__")
_CONVENIENCES = ("IPython", "PIL", "fsspec", "jax", "matplotlib", "pandas", "psutil", "scipy", "sklearn")
_NUMPY_MODULES = ("", ".lib", ".lib.npyio", ".linalg", ".core", ".core.numeric", ".core.fromnumeric")
_SCIPY_MODULES = (
    *("", ".misc", ".ndimage", ".signal", ".linalg", ".integrate"),
    *(".sparse.linalg.eigen", ".sparse.linalg.dsolve", ".sparse.linalg.isolve"),
)

LIBRARIES = (
    Library(
        "tensorflow",
        "TensorFlow",
        catalog=_HERE + "tensorflow",
        short="tf",
        packages=("tensorflow_core",),
        inner_module="_tfmw_wrapped_module",
        kept_current=("keras", "tf_keras", "tensorboard", "tensorflow_estimator", "tf_slim", "jax", "jaxlib"),
        modern_since="2.0",
        wrapper_marks=("autograph_info__",),
        special_names=_OF_KERAS,
        inner_parts=("python", "v2"),
        quiet={"TF_CPP_MIN_LOG_LEVEL": "3", "TF_ENABLE_ONEDNN_OPTS": "0"},
        does_without=_CONVENIENCES,
    ),
    Library("tf_slim", "tf_slim", catalog=_HERE + "tf_slim", distribution="tf-slim", does_without=_CONVENIENCES),
    Library("tensorboard", "TensorBoard", catalog=_HERE + "tensorboard", on_demand=_watched("tensorboard.summary")),
    Library(
        "tensorflow_estimator",
        "tensorflow-estimator",
        catalog=_HERE + "tensorflow_estimator",
        distribution="tensorflow-estimator",
        imports_alone=False,
        inner_module="_tfmw_wrapped_module",
    ),
    Library(
        "keras",
        "Keras",
        catalog=_HERE + "keras",
        supplies=("keras_preprocessing", "keras_applications"),
        inner_module="_tfmw_wrapped_module",
        kept_current=("tensorflow", "tensorflow_core", "tf_keras", "tensorboard", "tensorflow_estimator"),
        modern_since="3.0",
        special_names=_OF_KERAS,
        inner_parts=("src", "legacy"),
        does_without=_CONVENIENCES,
    ),
    Library(
        "tf_keras",
        "tf-keras",
        catalog=_HERE + "tf_keras",
        distribution="tf-keras",
        kept_current=("tensorflow",),
        stands_in_for="keras",
    ),
    Library(
        "keras_tuner",
        "keras-tuner",
        catalog=_HERE + "keras_tuner",
        distribution="keras-tuner",
        packages=("kerastuner",),
    ),
    Library(
        "jax",
        "JAX",
        catalog=_HERE + "jax",
        kept_current=("jaxlib", "keras", "tensorflow"),
        modern_since="0.5.0",
        private="jax._src",
        special_names=("__version_info__",),
        released_with=("jaxlib",),
    ),
    Library("jaxlib", "jaxlib", catalog=_HERE + "jaxlib", version_at="jaxlib.version.__version__"),
    Library("haiku", "Haiku", catalog=_HERE + "haiku", distribution="dm-haiku"),
    Library("google.protobuf", "protobuf", catalog=_HERE + "protobuf", distribution="protobuf", generates=("_pb2",)),
    Library(
        "numpy",
        "NumPy",
        catalog=_HERE + "numpy",
        short="np",
        modern_since="2.0",
        quiet={"OPENBLAS_NUM_THREADS": "1"},
        on_demand=_watched(*["numpy" + module for module in _NUMPY_MODULES]),
    ),
    Library(
        "scipy",
        "SciPy",
        catalog=_HERE + "scipy",
        on_demand=_watched(*["scipy" + module for module in _SCIPY_MODULES]),
    ),
    Library(
        "PIL",
        "Pillow",
        catalog=_HERE + "pillow",
        distribution="pillow",
        on_demand=_watched("PIL", "PIL.Image"),
        class_modules=_watched("PIL.ImageDraw", "PIL.ImageFont"),
    ),
    Library(
        "python",
        "Python",
        catalog=_HERE + "python",
        packages=_STANDARD_MODULES,
        supplies=("imp", "unittest", "pkg_resources", "distutils"),
        on_demand=_watched(*_STANDARD_MODULES, *_UNITTEST),
        base_classes=("unittest.TestCase",),
        version="{}.{}.{}".format(*sys.version_info),
    ),
    Library("colab", "Colab", catalog=_HERE + "colab", version="", on_demand=(), variables=("COLAB_TPU_ADDR",)),
)
