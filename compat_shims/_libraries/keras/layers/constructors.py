"""Arguments that every layer, input or model took before Keras 3."""

from compat_shims.shim import Adapt

_HERE = ".keras_layers."

SHIMS = [
    Adapt(
        "keras.layers.Layer",
        _HERE + "base:initialize",
        changed="3.0",
        reason="Keras 3 dropped arguments that every layer took, and is stricter about names.",
        fix="start the model with keras.Input, call set_weights after building, and name layers without a slash",
        keywords=("batch_input_shape", "batch_size", "input_length", "input_dtype", "weights", "dynamic"),
        symptom="Unrecognized keyword arguments passed to",
    ),
    *(
        Adapt(
            name,
            _HERE + "input_arguments:model_input",
            changed="3.0",
            reason="Keras 3 changed the order of its arguments, and takes a shape only as a tuple.",
            fix="pass shape= or batch_shape= as a tuple, and the rest by name",
            keywords=("batch_input_shape", "input_dtype", "type_spec"),
            symptom="Cannot convert '784' to a shape",
        )
        for name in ("keras.Input", "keras.layers.Input", "keras.layers.InputLayer")
    ),
    Adapt(
        "keras.layers.Bidirectional",
        _HERE + "recurrent_arguments:bidirectional",
        changed="3.0",
        reason="Keras 3 ignores weights=, and can copy only layers whose classes are registered.",
        fix="call set_weights after building, and use @keras.saving.register_keras_serializable()",
        keywords=("weights",),
        silent=True,
    ),
    Adapt(
        "keras.layers.Attention",
        _HERE + "attention:causal",
        changed="3.0",
        reason="causal= moved from the constructor to the call.",
        fix="call the layer with use_causal_mask=True",
        keywords=("causal",),
    ),
    Adapt(
        "keras.Model",
        _HERE + "models:initialize",
        renamed={"input": "inputs", "output": "outputs"},
        changed="2.4",
        dates_code=False,
    ),
    Adapt(
        "keras.src.models.functional.Functional",
        _HERE + "models:initialize_functional",
        changed="3.0",
        reason="Keras 3 keeps the list around a model's only input or output.",
        fix="pass the tensor without a list",
    ),
    Adapt(
        "keras.Sequential",
        _HERE + "models:initialize_sequential",
        changed="3.0",
        reason="Its second positional argument is now trainable.",
        fix="write name=",
    ),
    Adapt(
        "keras.Sequential.build",
        _HERE + "models:build_again",
        changed="3.0",
        reason="A Sequential model that already had an input ignored this call.",
        fix="remove the call, or the model's first input shape",
        for_old_code=True,
        symptom="has already been configured to use input shape",
    ),
    Adapt(
        "keras.Sequential._maybe_rebuild",
        _HERE + "models:rebuild",
        changed="3.0",
        reason="A Sequential model took its input's shape from its first layer, and called each layer once.",
        fix="start the model with keras.Input",
    ),
]
