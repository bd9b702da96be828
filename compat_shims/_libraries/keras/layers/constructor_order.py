"""The order in which the shims of a layer's constructor see its call."""

from compat_shims.shim import Order

_SHARED = """Layer BatchNormalization Bidirectional Conv1D Conv2D Conv3D Conv3DTranspose ConvLSTM1D ConvLSTM2D
    ConvLSTM3D DepthwiseConv2D Dropout EinsumDense Embedding GRU GRUCell GaussianDropout LSTM LSTMCell
    MultiHeadAttention RNN SimpleRNN SpatialDropout1D SpatialDropout2D SpatialDropout3D StringLookup
    UpSampling2D""".split()


def _order(name: str) -> Order:
    return Order(
        name,
        # First, so that the others see the arguments by name.
        name + ".positional",
        "keras.seeds.masks",
        *(name + part for part in (".saved", ".activity_regularizer", ".go_backwards", ".mask_token")),
        "keras.layers.RNN.constants",
        # This one renames Keras 1's keywords, which the rest go by.
        name,
        *(name + part for part in (".gates", ".rate", ".layer_keywords", ".stacked_states", ".dilation")),
    )


SHIMS = [_order("keras.layers." + name) for name in _SHARED]
