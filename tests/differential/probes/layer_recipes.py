"""What each layer needs: its inputs, its required arguments, and other values for the optional ones."""

import numpy as np
from home import keras
from measuring import BATCH, pattern
from public_names import Fresh

SEQUENCE, IMAGE, VOLUME = (4, 4), (5, 4, 4), (3, 4, 3, 2)
BY_RANK = {"1D": SEQUENCE, "2D": IMAGE, "3D": VOLUME}
TOKENS = np.array([[1, 2, 2, 0], [3, 0, 1, 4], [4, 4, 2, 1]], "int32")
WORDS = np.array([["a", "b"], ["", "a"], ["z", "c"]], object)
TEXTS = np.array([["A b, b!"], ["c z"], ["a a c b"]], object)


def _penalty(factor):
    return Fresh(lambda: keras.regularizers.l2(factor))


def _limit(norm):
    return Fresh(lambda: keras.constraints.MaxNorm(norm))


def _start(value):
    return Fresh(lambda: keras.initializers.Constant(value))


_PARTS = "kernel bias recurrent depthwise pointwise embeddings alpha beta gamma moving_mean moving_variance activity"
# Given all at once. Each has a value of its own, so that no two can be taken for each other.
TOGETHER = {"activation": "softsign", "recurrent_activation": "tanh", "momentum": 0.8, "epsilon": 0.05}
for _place, _part in enumerate(_PARTS.split(), 1):
    TOGETHER[_part + "_initializer"] = _start(_place / 16)
    TOGETHER[_part + "_regularizer"] = _penalty(_place / 50)
    TOGETHER[_part + "_constraint"] = _limit(0.3 + _place / 20)

# Given one at a time, as each flag is.
CHOICES = {
    "padding": ["same"],
    "strides": [1, 2],
    "data_format": ["channels_first"],
    "dilation_rate": [2],
    "depth_multiplier": [2],
    "groups": [2],
    "implementation": [2],
    "dropout": [0.25],
    "recurrent_dropout": [0.25],
    "axis": [1],
    "seed": [7],
    "interpolation": ["nearest", "bilinear"],
    "fill_mode": ["constant", "wrap", "nearest"],
    "trainable": [],
    "dynamic": [],
    "sparse": [],
    "ragged": [],
    "synchronized": [],
}


class Recipe:
    """`inputs` are shapes or arrays. `mode` is how the layer is called, and `noise` says that training is random."""

    def __init__(self, inputs=(SEQUENCE,), choices=(), more=(), mode="list", noise=None, adapt=False, **required):
        self.inputs, self.choices, self.more = list(inputs), {**CHOICES, **dict(choices)}, dict(more)
        self.mode, self.noise, self.adapt, self.required = mode, noise, adapt, required

    def arrays(self):
        return [
            2 * pattern((BATCH, *each), place) if isinstance(each, tuple) else each
            for place, each in enumerate(self.inputs)
        ]


def _inner(kind, *args, **kwargs):
    return Fresh(lambda: getattr(keras.layers, kind)(*args, name="inner", **kwargs))


def _cells():
    return [keras.layers.LSTMCell(3, name="first"), keras.layers.GRUCell(2, name="second")]


def _double(x, factor=2):
    return x * factor


RECIPES = {}


def _add(names, *args, **kwargs):
    RECIPES.update(dict.fromkeys(names.split(), Recipe(*args, **kwargs)))


_TWO = (SEQUENCE, SEQUENCE)
_STEPS = {"sequences": {"return_sequences": True}, "backwards": {"return_sequences": True, "go_backwards": True}}
_STRIDED = {"same,strided": {"padding": "same", "strides": 2}}

for _rank, _shape in BY_RANK.items():
    _padding = {"padding": ["same", "causal"] if _rank == "1D" else ["same"]}
    _add(f"Conv{_rank} SeparableConv{_rank}", [_shape], _padding, _STRIDED, filters=2, kernel_size=2)
    _add(f"LocallyConnected{_rank}", [_shape], filters=2, kernel_size=2)
    _more = {**_STRIDED, "output_padding": {"padding": "same", "strides": 2, "output_padding": 1}}
    _add(f"Conv{_rank}Transpose", [_shape], more=_more, filters=2, kernel_size=3)
    _add(f"DepthwiseConv{_rank}", [_shape], more=_STRIDED, kernel_size=2)
    _add(f"AveragePooling{_rank} MaxPooling{_rank}", [_shape], {"pool_size": [3]}, _STRIDED)
    _add(f"GlobalAveragePooling{_rank} GlobalMaxPooling{_rank}", [_shape])
    _add(f"UpSampling{_rank}", [_shape], {"size": [3], "interpolation": ["bilinear", "bicubic", "area", "lanczos3"]})
    _sides = (0, 1) if _rank == "1D" else ((0, 1), (1, 0), (0, 0))[: int(_rank[0])]
    _add(f"ZeroPadding{_rank}", [_shape], {"padding": [2, _sides]})
    _add(f"Cropping{_rank}", [(3, 4, 3, 3) if _rank == "3D" else _shape], {"cropping": [0, _sides]})
    _add(f"SpatialDropout{_rank}", [_shape], noise="rows", rate=0.3)
    _add(f"ConvLSTM{_rank}", [(2, *(3,) * int(_rank[0]), 2)], more=_STEPS, filters=2, kernel_size=2)
for _rank in ("1D", "2D"):
    _add(f"AtrousConvolution{_rank}", [BY_RANK[_rank]], filters=2, kernel_size=2, atrous_rate=2)

_add("Layer Identity Flatten Masking", choices={"mask_value": [1.0]})
_add("Activation", activation="tanh")
_add("ActivityRegularization", more={"both": {"l1": 0.1, "l2": 0.3}})
_add("ELU LeakyReLU", choices={"alpha": [0.6, 0]})
_add("ThresholdedReLU", choices={"theta": [0.4]})
_add("ReLU", choices={"max_value": [1.0], "negative_slope": [0.2], "threshold": [0.5]})
_add("PReLU", choices={"shared_axes": [[1]]})
_add("Softmax UnitNormalization", choices={"axis": [1, [1, 2]]})
_add("Dense", units=2)
_add("EinsumDense", choices={"bias_axes": ["d"]}, equation="abc,cd->abd", output_shape=(4, 2))
_add("Highway", [(4,)])
_add("MaxoutDense", [(4,)], {"nb_feature": [2]}, output_dim=2)
_add("RandomFourierFeatures", [(4,)], {"scale": [2.0], "kernel_initializer": ["laplacian"]}, output_dim=2)
_add("Embedding", [TOKENS], {"input_length": [4]}, {"mask": {"mask_zero": True}}, input_dim=5, output_dim=2)
_add("Lambda", choices={"arguments": [{"factor": 3}], "output_shape": [SEQUENCE]}, function=_double)
_add("Permute", dims=(2, 1))
_add("Reshape", choices={"target_shape": [(-1, 2)]}, target_shape=(2, 8))
_add("RepeatVector", [(4,)], n=2)
_add("Dropout AlphaDropout", choices={"noise_shape": [(None, 1, 4)]}, noise="rows", rate=0.3)
_add("GaussianDropout", noise="rows", rate=0.3)
_add("GaussianNoise", noise="rows", stddev=0.3)

_add("BatchNormalization SyncBatchNormalization", more={"frozen": {"trainable": False}})
_add("LayerNormalization", choices={"axis": [1, [1, 2]]})
_add("GroupNormalization", choices={"groups": [1, -1]}, groups=2)
_add("SpectralNormalization", choices={"power_iterations": [3]}, layer=_inner("Dense", 2))

_add("Add Subtract Multiply Average Maximum Minimum Concatenate", _TWO)
_add("add subtract multiply average maximum minimum concatenate", _TWO, mode="function")
_add("Dot", _TWO, {"axes": [1, (1, 2)]}, axes=-1)
_add("dot", _TWO, {"axes": [1, (1, 2)]}, mode="function", axes=-1)
_add("Attention AdditiveAttention", _TWO, {"score_mode": ["concat"]}, {"causal": {"causal": True}})
_choices = {"value_dim": [3], "output_shape": [3], "attention_axes": [1]}
_add("MultiHeadAttention", _TWO, _choices, mode="apart", num_heads=2, key_dim=2)

_add("SimpleRNN GRU LSTM", more=_STEPS, units=2)
_add("SimpleRNNCell GRUCell LSTMCell", mode="cell", units=2)
_add("StackedRNNCells", mode="cell", cells=Fresh(_cells))
_add("RNN", more={**_STEPS, "stacked": {"cell": Fresh(_cells), "return_state": True}}, cell=_inner("LSTMCell", 2))
_add(
    "Bidirectional",
    choices={"merge_mode": ["sum", "mul", "ave", None]},
    more={
        "states": {"layer": _inner("LSTM", 2, return_state=True)},
        "backwards": {"layer": _inner("GRU", 2, return_sequences=True, go_backwards=True)},
    },
    layer=_inner("LSTM", 2, return_sequences=True),
)
_more = {"normalizing": {"layer": _inner("BatchNormalization")}, "activation": {"layer": _inner("Activation", "tanh")}}
_more["penalized"] = {"layer": _inner("Dense", 2, activity_regularizer=keras.regularizers.l2(0.3))}
_add("TimeDistributed", more=_more, layer=_inner("Dense", 2))

_add("Rescaling", choices={"offset": [0.5]}, scale=0.3)
_more = {"given": {"mean": 0.5, "variance": 2.0}}
_add("Normalization", choices={"axis": [1, None]}, more=_more, adapt=True)
_choices = {"interpolation": ["nearest", "bicubic", "area", "lanczos3"]}
_add("Resizing", [IMAGE], _choices, height=3, width=6)
_add("CenterCrop", [IMAGE], {"height": [7]}, height=2, width=3)
_add("RandomCrop", [IMAGE], {"height": [7]}, noise="batch", height=2, width=3)
_add("RandomFlip", [IMAGE], {"mode": ["horizontal", "vertical"]}, noise="rows")
_add("RandomContrast RandomHeight RandomWidth", [IMAGE], noise="batch", factor=0.3)
# A range of one value makes training certain, so that it can be compared exactly.
_add(
    "RandomBrightness",
    [IMAGE],
    {"value_range": [(0, 1)]},
    {"certain": {"factor": (0.2, 0.2)}},
    noise="rows",
    factor=0.2,
)
_add("RandomRotation", [IMAGE], more={"certain": {"factor": (0.1, 0.1)}}, noise="rows", factor=0.2)
_more = {"certain": {"height_factor": (0.3, 0.3), "width_factor": (-0.2, -0.2)}}
_add("RandomTranslation", [IMAGE], more=_more, noise="rows", height_factor=0.3, width_factor=0.2)
_add("RandomZoom", [IMAGE], more=_more, noise="rows", height_factor=0.3)

_MODES = {"output_mode": ["one_hot", "multi_hot", "count"]}
_LOOKUP = {"output_mode": ["multi_hot", "count", "tf_idf"], "num_oov_indices": [2], "max_tokens": [3]}
_add("CategoryEncoding", [TOKENS], _MODES, num_tokens=5)
_add("Discretization", [(4,)], _MODES, bin_boundaries=[-1.0, 0.0, 0.5])
_add("Hashing", [WORDS], {**_MODES, "salt": [5], "mask_value": [""]}, num_bins=5)
_add("HashedCrossing", [WORDS[:, :1], WORDS[:, 1:]], {"output_mode": ["one_hot"]}, mode="tuple", num_bins=5)
_add("IntegerLookup", [TOKENS], {**_LOOKUP, "mask_token": [0]}, adapt=True)
_add("StringLookup", [WORDS], {**_LOOKUP, "mask_token": [""]}, adapt=True)
_choices = {**_LOOKUP, "ngrams": [2], "output_sequence_length": [3], "standardize": [None], "split": ["character"]}
_add("TextVectorization", [TEXTS], _choices, adapt=True)
