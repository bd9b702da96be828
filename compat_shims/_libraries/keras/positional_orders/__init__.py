"""Constructors and functions that gained or lost a parameter in the middle, so that the later ones moved."""

from compat_shims.shim import Adapt

_MOVED = """layers.BatchNormalization layers.Conv1D layers.Conv2D layers.Conv3D layers.Conv3DTranspose layers.ConvLSTM1D
    layers.ConvLSTM2D layers.ConvLSTM3D layers.DepthwiseConv2D layers.EinsumDense layers.Embedding layers.GRU
    layers.GRUCell layers.LSTM layers.LSTMCell layers.LayerNormalization layers.MultiHeadAttention layers.RNN
    layers.StringLookup layers.dot losses.BinaryCrossentropy losses.CategoricalCrossentropy
    losses.SparseCategoricalCrossentropy losses.sparse_categorical_crossentropy metrics.sparse_categorical_crossentropy
    metrics.SensitivityAtSpecificity metrics.SparseCategoricalCrossentropy metrics.SpecificityAtSensitivity
    callbacks.BackupAndRestore""".split()

SHIMS = [
    *(
        Adapt(
            f"keras.{name}.positional",
            f"{__name__}.old_orders:name_arguments",
            wraps="keras." + name,
            changed="3.0",
            versions=">=2.6",
            reason="Its parameters came in another order.",
            fix="pass the arguments by name",
            for_old_code=True,
            dates_code=False,
        )
        for name in _MOVED
    ),
]
