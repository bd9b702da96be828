"""tf.contrib.rnn: the cells of tf.nn.rnn_cell under a second name, and many more."""

from typing import List

from compat_shims._libraries.tensorflow.contrib.rows import namespaces, removed
from compat_shims._libraries.tensorflow.layers import CELL_MODULE
from compat_shims.shim import Alias, Explain, Fallback, Shim

_RNN = "tf.contrib.rnn."
_OPS = _RNN + "python.ops."
_FIX = "port to tf.keras.layers.RNN and its cells"
_MODULES = {
    "core_rnn_cell": CELL_MODULE + " projections",
    "core_rnn_cell_impl": CELL_MODULE + " projections",
    "rnn_cell": "layer_norm_lstm gated_cells elementwise_cells conv_lstm cell_wrappers",
    "lstm_ops": "block_lstm",
    "gru_ops": "block_gru",
    "fused_rnn_cell": "fused",
    "rnn": "stacks",
}
_STATIC = ("static_rnn", "static_bidirectional_rnn", "static_state_saving_rnn")
_NOT_SUPPLIED = (
    "BidirectionalGridLSTMCell CFNCell CompiledWrapper GridLSTMCell MinimalRNNCell NTMCell TimeFreqLSTMCell "
    "WeightNormLSTMCell"
)

SHIMS: List[Shim] = [
    *namespaces(__name__, _MODULES, _FIX),
    *(
        Alias(module + name, "tf.compat.v1.nn." + name, removed="2.0")
        for module in (_RNN, _OPS + "core_rnn.")
        for name in _STATIC
    ),
    *(
        Alias(_RNN + name, "tf.python.ops.rnn._" + name, **removed(_FIX))
        for name in ("best_effort_input_batch_size", "transpose_batch_time")
    ),
    *(
        Fallback(f"{_OPS}{module}.{name}", "compat_shims._libraries.tensorflow.shared.linear:" + name, **removed(_FIX))
        for module in ("core_rnn_cell", "rnn_cell")
        for name in ("_linear", "_Linear")
    ),
    *(
        Explain(
            module + name,
            **removed(
                "copy the class from TensorFlow 1.15's contrib/rnn/python/ops/rnn_cell.py into your project",
                "This cell was removed with tf.contrib, and has no successor in TensorFlow.",
            ),
        )
        for module in (_RNN, _OPS + "rnn_cell.")
        for name in _NOT_SUPPLIED.split()
    ),
]
