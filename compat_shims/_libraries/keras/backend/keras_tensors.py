"""In Keras 2 a Keras tensor could stand wherever a TensorFlow tensor could."""

from compat_shims.shim import Adapt, Fallback, Patch

_HERE = ".keras_backend."
_TENSOR = "keras.KerasTensor."
_IN_A_LAYER = "use keras.ops, or move the operation into a layer's call()"

SHIMS = [
    Patch(
        "keras.KerasTensor.tensorflow_operations",
        _HERE + "dispatch:register",
        versions=">=3",
        reason="TensorFlow's operations no longer take Keras tensors, so each becomes a layer.",
        fix=_IN_A_LAYER,
        symptom="A KerasTensor cannot be used as input to a TensorFlow function",
    ),
    Patch(
        "keras.KerasTensor.tensor_interface",
        _HERE + "tensor_interface:install",
        versions=">=3",
        reason="A Keras tensor's shape is now a tuple, its dtype is a string, and it lost some operators.",
        fix="write list(x.shape), len(x.shape) or tf.as_dtype(x.dtype), and use keras.ops",
        symptom="'tuple' object has no attribute 'as_list'",
    ),
    *(
        Fallback(_TENSOR + name, _HERE + "tensor_interface:" + use, removed="3.0", fix=fix, dates_code=False)
        for name, use, fix in [
            ("get_shape", "get_shape", "write .shape"),
            ("_keras_shape", "keras_shape", "write .shape"),
            ("set_shape", "set_shape", "use a Reshape layer"),
        ]
    ),
    Adapt(
        "keras.src.saving.serialization_lib._retrieve_class_or_fn",
        _HERE + "dispatch:find_saved_class",
        changed="3.0",
        reason="The file has a layer that stands for a TensorFlow operation.",
        fix=_IN_A_LAYER,
        symptom="Could not locate class 'TFOpLambda'",
    ),
]
