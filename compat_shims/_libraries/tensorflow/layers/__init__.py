"""tf.layers and tf.nn.rnn_cell. They left the top level in 2.0, and tf.compat.v1 lost them with Keras 3.

TensorFlow still ships all of them but batch normalisation.
"""

from typing import Any, Dict

from compat_shims.shim import Alias, Copyable, Fallback, Namespace, Patch

_V1 = "tf.compat.v1."
_INTERNAL = "tf.python.layers."
CELL_MODULE = "tf.python.ops.rnn_cell_impl"

_LAYERS = {
    "base": "InputSpec Layer",
    "core": "Dense Dropout Flatten dense dropout flatten",
    "convolutional": "Conv1D Conv2D Conv2DTranspose Conv3D Conv3DTranspose SeparableConv1D SeparableConv2D "
    "conv1d conv2d conv2d_transpose conv3d conv3d_transpose separable_conv1d separable_conv2d",
    "pooling": "AveragePooling1D AveragePooling2D AveragePooling3D MaxPooling1D MaxPooling2D MaxPooling3D "
    "average_pooling1d average_pooling2d average_pooling3d max_pooling1d max_pooling2d max_pooling3d",
}
_BATCH_NORMALIZATION = {
    "BatchNormalization": f"{__name__}.batch_norm:BatchNormalization",
    "batch_normalization": f"{__name__}.batch_norm:batch_normalization",
}
_CELLS = (
    "BasicLSTMCell BasicRNNCell DeviceWrapper DropoutWrapper GRUCell LSTMCell LSTMStateTuple MultiRNNCell RNNCell "
    "ResidualWrapper"
).split()
_SHORT_NAMES = {"BatchNorm": "BatchNormalization", "batch_norm": "batch_normalization"}
_LEGACY = "tf.python.keras.layers.legacy_rnn.rnn_cell_impl."
_MOVED = "_LSTMStateTuple _RNNCellWrapperV1 _check_rnn_cell_input_dtypes _check_supported_dtypes"

_REMOVED: Dict[str, Any] = {
    "removed": "2.0",
    "reason": "TensorFlow 2 replaced these layers with Keras's, which name and share their variables differently.",
    "fix": "port to tf.keras.layers; or pip install tf-keras, set TF_USE_LEGACY_KERAS=1 and use tf.compat.v1",
}
_IN_KERAS_2: Dict[str, Any] = {
    "reason": "TensorFlow looks for its version 1 layers in Keras 2, which is now the separate package tf-keras.",
    "fix": "pip install tf-keras, and set TF_USE_LEGACY_KERAS=1",
    "dates_code": False,
}
_PUBLIC: Dict[str, Any] = dict(_IN_KERAS_2, removed="2.16", symptom="is not available with Keras 3")
_PRIVATE: Dict[str, Any] = dict(_IN_KERAS_2, removed="2.15", symptom="No module named 'tf_keras'")

SHIMS = [
    Namespace("tf.layers", *(_INTERNAL + module for module in _LAYERS), **_REMOVED),
    Namespace("tf.layers.experimental", _INTERNAL + "base", **_REMOVED),
    *(Fallback("tf.layers." + name, use, **_REMOVED) for name, use in _BATCH_NORMALIZATION.items()),
    Namespace("tf.nn.rnn_cell", CELL_MODULE, **_REMOVED),
    # tf.compat.v1 looks for them in Keras.
    Patch(_V1 + "layers.loader", f"{__name__}.lazy_loaders:open_keras_loader", versions=">=2.14", **_IN_KERAS_2),
    *(
        Alias(f"{_V1}layers.{name}", f"{_INTERNAL}{module}.{name}", **_PUBLIC)
        for module, names in _LAYERS.items()
        for name in names.split()
    ),
    Namespace(_V1 + "layers.experimental", _INTERNAL + "base", **_PUBLIC),
    *(Fallback(f"{_V1}layers.{name}", use, **_PUBLIC) for name, use in _BATCH_NORMALIZATION.items()),
    *(Alias(f"{_V1}nn.rnn_cell.{name}", f"{CELL_MODULE}.{name}", **_PUBLIC) for name in _CELLS),
    Alias(_INTERNAL + "layers.InputSpec", _INTERNAL + "base.InputSpec", dates_code=False),
    Patch(
        _INTERNAL + "normalization.loader",
        f"{__name__}.lazy_loaders:open_normalization_loader",
        after="tensorflow.python.layers.normalization",
        versions=">=2.13",
        **_IN_KERAS_2,
    ),
    *(
        Fallback(f"{_INTERNAL}{module}.{name}", _BATCH_NORMALIZATION[_SHORT_NAMES.get(name, name)], **_PRIVATE)
        for module, names in [
            ("normalization", [*_BATCH_NORMALIZATION, *_SHORT_NAMES]),
            ("layers", _BATCH_NORMALIZATION),
        ]
        for name in names
    ),
    # Private names that hand-written cells import.
    *(
        Fallback(
            f"{CELL_MODULE}.{name}",
            "compat_shims._libraries.tensorflow.shared.linear:" + name,
            reason="This private helper moved to tf.contrib, and was removed with it.",
            fix="use a dense layer on the concatenated inputs",
            removed="1.5",
            dates_code=False,
        )
        for name in ("_linear", "_Linear")
    ),
    Alias(CELL_MODULE + "._RNNCell", CELL_MODULE + ".RNNCell", removed="1.2", dates_code=False),
    *(Alias(f"{CELL_MODULE}.{name}", _LEGACY + name, removed="2.4", dates_code=False) for name in _MOVED.split()),
    # Keras 3's regularizers and cells, handed to the old functions.
    Patch(
        "tf.layers.reference_dtypes",
        f"{__name__}.keras_3_objects:accept_reference_dtypes",
        after="keras.src.backend.tensorflow",
        reason="Keras 3 does not know the dtypes of TensorFlow 1's reference variables.",
        fix="call tf.compat.v1.enable_resource_variables()",
        symptom="Invalid dtype: float32_ref",
    ),
    Patch(
        "tf.nn.dynamic_rnn.keras_cells",
        f"{__name__}.keras_3_objects:accept_keras_cells",
        per_file=True,
        versions=">=2.16",
        reason="A Keras 3 cell makes its initial state from a batch size alone; tf.nn's RNN functions pass more.",
        fix="run the cell with keras.layers.RNN, or pass initial_state=",
        symptom="get_initial_state() got an unexpected keyword argument 'inputs'",
    ),
    Copyable(__name__),
    Copyable("compat_shims._libraries.tensorflow.shared.linear"),
]
