"""TensorFlow would match none of the keys in a checkpoint of Keras 3's layers, and restore nothing without a word."""

from typing import Any

from compat_shims.toolkit import Call, argument, deliberate

BINDING = "tf.python.checkpoint.restore.CheckpointPosition.bind_object"
_ONLY_IN_KERAS_3 = frozenset(["_trainable_variables_indices", "_outbound_nodes"])
# A user's own layer may have these names in either Keras.
_IN_ITS_OWN_LAYERS = frozenset(["_kernel", "_embeddings"])


def refuse_keras_3(call: Call) -> Any:
    saved = {child.local_name for child in call.instance.object_proto.children}
    bases = type(argument(call, 0, "trackable")).__mro__
    is_built_in = any(cls.__module__.startswith("tf_keras.src.layers.") for cls in bases)
    if saved & _ONLY_IN_KERAS_3 or (is_built_in and saved & _IN_ITS_OWN_LAYERS):
        raise deliberate(
            ValueError(
                f"compat_shims: Keras 3 wrote the checkpoint {call.instance.checkpoint.save_path_string!r}, and this "
                "program runs on tf-keras, whose layers have other keys. "
                "Set COMPAT_SHIMS_ENGINE=keras to run it on Keras 3."
            )
        )
    return call.proceed()
