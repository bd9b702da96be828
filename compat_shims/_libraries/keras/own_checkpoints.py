"""What a tf.train.Checkpoint of an old program's layers holds, and when its values arrive.

Keras 3 leaves out the layers that a subclass keeps in a list or dict, and discards values that wait for a build.
"""

from functools import partial
from typing import Any, Dict, Tuple

from compat_shims._libraries.keras.layers.base_layer import OLD_LAYER
from compat_shims._libraries.keras.shared import age, any_keras_3, internals
from compat_shims._libraries.keras.shared.one_layer import after_build, around
from compat_shims.shim import Adapt, Step
from compat_shims.toolkit import Call, Change, argument


def keep_containers(change: Change, layer: Any, made: age.CodeAge) -> None:
    if made.is_old and hasattr(layer, "_trackable_children") and not type(layer).__module__.startswith("keras."):
        around(layer, "_trackable_children", partial(_children, change, layer, {}))


def _children(
    change: Change,
    layer: Any,
    known: Dict[str, Tuple[Any, Any]],
    original: Any,
    save_type: Any = "checkpoint",
    **kwargs: Any,
) -> Dict[str, Any]:
    import tensorflow as tf

    children = original(save_type, **kwargs)
    for name, value in list(vars(layer).items()) if save_type == "checkpoint" else ():
        is_container = isinstance(value, (list, tuple, dict)) and name not in children
        held = _state_in(value) if is_container and name not in internals.BOOKKEEPING else None
        if held:
            change.note()
            # TensorFlow asks several times in one save, and goes by identity.
            layout = tf.nest.map_structure(id, held)
            if name not in known or known[name][0] != layout:
                known[name] = layout, tf.__internal__.tracking.wrap(held)
            children[name] = known[name][1]
    return children


def _state_in(value: Any) -> Any:
    """A plain copy with None for all that holds no weights, or None if nothing does."""
    import keras
    import tensorflow as tf

    if isinstance(value, dict):
        parts = {key: _state_in(each) for key, each in value.items() if isinstance(key, str)}
        return {key: each for key, each in parts.items() if each is not None} or None
    if isinstance(value, (list, tuple)):
        listed = [_state_in(each) for each in value]
        return listed if any(each is not None for each in listed) else None
    return value if isinstance(value, (keras.Layer, any_keras_3.weight_class(), tf.Variable, tf.Module)) else None


def await_build(call: Call) -> Any:
    """`after_build` has the weights made at once, so that TensorFlow's values stay in them."""
    target = argument(call, 0, "trackable")
    is_new = call.proceed()
    if is_new and hasattr(target, "built") and age.of(target) and not target.built:
        after_build(target, call.note)
    return is_new


SHIMS = [
    Step(
        "keras.checkpoint_keys.containers",
        keep_containers,
        of=OLD_LAYER,
        versions=">=3",
        reason="Keras 3 leaves the layers that a subclass holds in a list or dict out of a tf.train.Checkpoint.",
        fix="use save_weights, or hold the layers in a keras.Sequential",
    ),
    Adapt(
        "keras.checkpoint_keys.deferred",
        await_build,
        wraps="tf.python.checkpoint.restore.CheckpointPosition.bind_object",
        changed="3.0",
        library="keras",
        for_old_code=True,
        reason="Keras 3 discards the restored values of a layer that fit(), evaluate() or predict() builds afterwards.",
        fix="build the model before restoring it",
    ),
]
