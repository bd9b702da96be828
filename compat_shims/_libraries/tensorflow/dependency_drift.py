"""An old TensorFlow beside a newer h5py, PyYAML, NumPy or protobuf."""

import inspect
import sys
from types import SimpleNamespace
from typing import Any

from compat_shims._libraries.keras.newer_dependencies import (
    dataset_patches,
    h5py_patch,
    loaded_since,
    telltales,
    yaml_patch,
)
from compat_shims.shim import Fit, Patch
from compat_shims.toolkit import Call, Change, NotApplicable

_KERAS = "tensorflow.python.keras"


def allow_symbolic_shapes(change: Change) -> None:
    loaded_since("numpy", "1.20")
    change.wrap("tf.python.ops.array_ops._constant_if_small", _constant_if_small)


def _constant_if_small(call: Call) -> Any:
    try:
        return call.proceed()
    except NotImplementedError:
        call.note()
        # This tells the caller to fill the tensor when the graph runs.
        return None


def allow_compiled_exports(change: Change) -> None:
    """The names are only marks for TensorFlow's documentation and its upgrade script."""
    if not inspect.isbuiltin(getattr(sys.modules.get("numpy"), "issubdtype", None)):
        raise NotApplicable(change.shim.id)
    exporter = sys.modules["tensorflow.python.util.tf_export"].api_export
    real = exporter.set_attr

    def set_attr(self: Any, function: Any, attribute: str, names: Any) -> None:
        if inspect.isbuiltin(function):
            return change.note()
        real(self, function, attribute, names)

    # This runs thousands of times in one import, which is too often for `change.wrap`.
    change.set(exporter, "set_attr", set_attr)


def allow_graphs_as_text(change: Change) -> None:
    loaded_since("google.protobuf", "7")
    real = change.module.text_format

    def message_to_string(message: Any, float_format: Any = None) -> Any:
        change.note()
        return real.MessageToString(message)

    change.set(change.module, "text_format", SimpleNamespace(MessageToString=message_to_string))


SHIMS = [
    h5py_patch("tf.keras.h5py_attributes", after=_KERAS + ".models", versions="<2.5"),
    yaml_patch("tf.keras.yaml_loader", after=_KERAS + ".engine.saving", versions="<1.14"),
    yaml_patch("tf.keras.yaml_loader", after=_KERAS + ".saving.model_config", versions="<2.5"),
    *dataset_patches("tf.keras.datasets", inside=_KERAS + ".datasets", versions="<2.6"),
    *telltales("tf.keras", lacks_loader="<2.5", lacks_pickle="<1.14"),
    Patch(
        "tf.zeros.symbolic_shape",
        allow_symbolic_shapes,
        after="tensorflow.python.ops.array_ops",
        versions=">=1.15,<2.5",
        reason="tf.zeros and tf.ones ask NumPy for a shape's size, and from 1.20 it raises if a dimension is a tensor.",
        fix='pip install "numpy<1.20"',
        symptom="Cannot convert a symbolic Tensor",
    ),
    Patch(
        "tf.experimental.numpy.issubdtype",
        allow_compiled_exports,
        before="tensorflow.python.ops.numpy_ops.np_dtypes",
        reason="TensorFlow sets an attribute on np.issubdtype as it loads, and from NumPy 2.6 that is compiled code.",
        fix='pip install "numpy<2.6"',
        symptom="'builtin_function_or_method' object has no attribute '_tf_api_names'",
    ),
    Patch(
        "tf.io.write_graph.float_format",
        allow_graphs_as_text,
        after="tensorflow.python.framework.graph_io",
        versions=">=2.20,<2.21",
        reason="TensorFlow writes a graph as text with an option that protobuf 7 dropped. No digit is lost without it.",
        fix='pip install "protobuf<7"',
        symptom="unexpected keyword argument 'float_format'",
    ),
    Fit("tensorflow", "<2.9", "protobuf", "<3.21", "Descriptors cannot be created directly"),
    Fit("tensorflow", "<2.5", "h5py", "<3", "'str' object has no attribute 'decode'"),
    Fit("tensorflow", "<2.5", "numpy", "<1.20", "Cannot convert a symbolic Tensor to a numpy array"),
    Fit("tensorflow", "<2.18", "numpy", "<2", "A module that was compiled using NumPy 1.x cannot be run in NumPy 2"),
]
