"""Until 2.6 TensorFlow had a Keras of its own, whose layers of version 1 live on in `tf.compat.v1.keras`."""

import sys
from typing import Any, Dict

from compat_shims.shim import MeaningRule
from compat_shims.toolkit import is_running

_MODULE = "tensorflow.keras.layers"
_CHANGED = ("BatchNormalization", "GRU", "GRUCell", "LSTM", "LSTMCell")


def derive(module_name: str, module: Any) -> Dict[str, Any]:
    """From 2.6 on, the shims of the `keras` package see to these."""
    if module_name != _MODULE or not is_running("tensorflow", "<2.6"):
        return {}
    old_layers = sys.modules["tensorflow"].compat.v1.keras.layers
    return {name: getattr(old_layers, name) for name in _CHANGED}


SHIMS = [
    MeaningRule(
        "tf.keras.layers.version_1",
        derive,
        names=lambda: (f"{_MODULE}.{name}" for name in _CHANGED),
        under=(_MODULE,),
        changed="2.0",
        reason="TensorFlow 2 gave the recurrent layers other gates, and a frozen BatchNormalization other statistics.",
        fix="take the layer from tf.compat.v1.keras.layers",
    )
]
