"""Private names of rnn_cell_impl, which hand-written cells import."""

from typing import Any, Dict

from compat_shims._libraries.tensorflow.layers._names import CELL_MODULE
from compat_shims.shim import Alias, Fallback

_COMMON: Dict[str, Any] = {"dates_code": False}
_LEGACY = "tf.python.keras.layers.legacy_rnn.rnn_cell_impl."
_MOVED = "_LSTMStateTuple _RNNCellWrapperV1 _check_rnn_cell_input_dtypes _check_supported_dtypes"

SHIMS = [
    *(
        Fallback(
            f"{CELL_MODULE}.{name}",
            "compat_shims._libraries.tensorflow.shared.linear:" + name,
            reason="This private helper moved to tf.contrib, and was removed with it.",
            fix="use a dense layer on the concatenated inputs",
            removed="1.5",
            **_COMMON,
        )
        for name in ("_linear", "_Linear")
    ),
    Alias(CELL_MODULE + "._RNNCell", CELL_MODULE + ".RNNCell", removed="1.2", **_COMMON),
    *(Alias(f"{CELL_MODULE}.{name}", _LEGACY + name, removed="2.4", **_COMMON) for name in _MOVED.split()),
]
