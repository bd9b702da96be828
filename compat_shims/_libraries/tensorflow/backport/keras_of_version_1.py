"""What TensorFlow 2's Keras does and TensorFlow 1's cannot, or does under another name."""

import os
from typing import Any

from compat_shims.shim import Adapt, Fallback, Meaning
from compat_shims.toolkit import Call, argument, deliberate

_OPTIMIZERS = "tf.python.keras.optimizer_v2."
_MODULES = {"SGD": "gradient_descent", "RMSprop": "rmsprop", "Adam": "adam", "Adagrad": "adagrad"}
_MODULES.update(Adadelta="adadelta", Adamax="adamax", Nadam="nadam")
_UPGRADE = 'pip install "tensorflow>=2"'
_NO_LAYER = ("Output tensors to a Model must be", "'NoneType' object has no attribute '_inbound_nodes'")


def _explain_operations(call: Call) -> Any:
    try:
        return call.proceed()
    except (ValueError, AttributeError) as error:
        if not any(words in str(error) for words in _NO_LAYER):
            raise
        text = f"compat_shims: {call.shim.reason} {call.shim.fix[0].upper()}{call.shim.fix[1:]}."
        raise deliberate(type(error)(text)) from error


def _explain_folder(call: Call) -> Any:
    try:
        return call.proceed()
    except OSError as error:
        path = argument(call, 0, "filepath")
        if not isinstance(path, str) or os.path.splitext(path)[1] or os.path.isdir(os.path.dirname(path) or "."):
            raise
        text = f"compat_shims: {call.shim.reason} Make the folder {os.path.dirname(path)!r} first, or {_UPGRADE}."
        raise deliberate(type(error)(text)) from error


def _make_variables(call: Call) -> None:
    """TensorFlow 1.13 leaves the rate a plain number until something asks for the count of steps."""
    call.proceed()
    _ = call.instance.iterations


SHIMS = [
    *(
        Meaning(
            "tf.keras.optimizers." + name,
            f"{_OPTIMIZERS}{module}.{name}",
            changed="1.14",
            for_newer_code=True,
            fidelity="approximate",
            reason="TensorFlow 1.14 published new optimizers, of which 1.13 has an early form.",
            fix=_UPGRADE,
        )
        for name, module in _MODULES.items()
    ),
    *(
        Adapt(
            f"tf.keras.optimizers.{name}.variables",
            _make_variables,
            wraps=f"{_OPTIMIZERS}{module}.{name}",
            versions="<1.14",
            armed_by="tf.keras.optimizers." + name,
            reason="A new optimizer's rate has to be a variable, for K.get_value and K.set_value.",
            fix=_UPGRADE,
        )
        for name, module in _MODULES.items()
    ),
    Fallback(
        "tf.python.training.checkpointable.util._LoadStatus.expect_partial",
        lambda status: status,
        added="1.14",
        reason="It silences warnings that this release does not give.",
        fix="remove the call",
        dates_code=False,
    ),
    *(
        Adapt(
            package + "keras.Model.operations",
            _explain_operations,
            wraps=package + "keras.Model",
            versions=versions,
            reason="In this Keras every step of a model has to be a layer, and this model has a bare operation.",
            fix='put the operation in a Lambda layer, or use tf.keras with pip install "tensorflow>=2"',
        )
        for package, versions in [("tf.", "<1.14"), ("", "<2.4")]
    ),
    *(
        Adapt(
            f"tf.keras.{model}.save",
            _explain_folder,
            versions=versions,
            reason="TensorFlow 1 saves a model as one HDF5 file, where TensorFlow 2 makes a folder.",
            fix=_UPGRADE,
        )
        for model, versions in [("Model", "<2"), ("Sequential", "<1.14")]
    ),
]
