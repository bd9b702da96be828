"""Keras's regularizers and cells, handed to tf.layers and tf.nn.dynamic_rnn."""

from compat_shims.shim import Patch

SHIMS = [
    Patch(
        "tf.layers.reference_dtypes",
        ".v1_layers.keras_objects:accept_reference_dtypes",
        after="keras.src.backend.tensorflow",
        reason="Keras 3 does not know the dtypes of TensorFlow 1's reference variables.",
        fix="call tf.compat.v1.enable_resource_variables()",
        symptom="Invalid dtype: float32_ref",
    ),
    Patch(
        "tf.nn.dynamic_rnn.keras_cells",
        ".v1_layers.keras_objects:accept_keras_cells",
        per_file=True,
        versions=">=2.16",
        reason="A Keras 3 cell makes its initial state from a batch size alone; tf.nn's RNN functions pass more.",
        fix="run the cell with keras.layers.RNN, or pass initial_state=",
        symptom="get_initial_state() got an unexpected keyword argument 'inputs'",
    ),
]
