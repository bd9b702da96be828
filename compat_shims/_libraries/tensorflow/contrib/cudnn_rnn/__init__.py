"""tf.contrib.cudnn_rnn. Its layers ran only on a GPU, and kept their weights in one opaque buffer."""

from typing import List

from compat_shims._libraries.tensorflow.contrib.rows import removed
from compat_shims.shim import Explain, Fallback, Namespace, Shim

_PUBLIC = "tf.contrib.cudnn_rnn"
_LAYERS = _PUBLIC + ".python.layers"
_OPS = _PUBLIC + ".python.ops.cudnn_rnn_ops"
_FIX = "use tf.keras.layers.LSTM or GRU, which use cuDNN where they can"
_KINDS = ("LSTM", "GRU", "RNNTanh", "RNNRelu")
_DIFFERENCE = (
    "tf.contrib's cuDNN layers are replaced by plain ops, which are slower on a GPU. They read the same weights from a "
    "checkpoint, but not the optimizer's state; each gate has one bias where cuDNN trained two, and dropout draws "
    "other numbers."
)
_OPAQUE = [
    *(f"Cudnn{kind}Saveable" for kind in _KINDS),
    *("CudnnParamsFormatConverter" + kind for kind in ("LSTM", "GRU", "Tanh", "Relu")),
]

SHIMS: List[Shim] = [
    *(
        Namespace(module, f"{__name__}.compatible_cells:", **removed(_FIX))
        for module in (_PUBLIC, _LAYERS, _LAYERS + ".cudnn_rnn", _OPS)
    ),
    *(
        Fallback(
            f"{module}.Cudnn{kind}",
            f"{__name__}.cudnn_layers:Cudnn{kind}",
            fidelity="approximate",
            **removed(_FIX, _DIFFERENCE),
        )
        for module in (_PUBLIC, _LAYERS, _LAYERS + ".cudnn_rnn")
        for kind in _KINDS
    ),
    *(
        Explain(name, **removed(_FIX, "This works on cuDNN's opaque weight buffer, which the shims do not have."))
        for name in [
            *(f"{module}.{each}" for module in (_PUBLIC, _OPS) for each in _OPAQUE),
            *(f"{_OPS}.Cudnn{kind}" for kind in _KINDS),
        ]
    ),
]
