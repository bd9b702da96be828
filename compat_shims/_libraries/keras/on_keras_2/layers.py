"""Layers that were made by code for a Keras 2 before the installed one."""

from typing import Any

from compat_shims._libraries.keras.layers.add_weight import KERAS_1_ORDER, is_function_without_dtype
from compat_shims._libraries.keras.layers.upsampling import is_old_bilinear
from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.any_engine import tree
from compat_shims.toolkit import Call, name_positionals

_OLD_BILINEAR = "compat_shims>bilinear"


def record_age(call: Call) -> None:
    call.proceed()
    caller = age.current()
    if caller.is_old:
        vars(call.instance)["_old_age"] = caller


def count_from_one(call: Call) -> Any:
    if call.kwargs.get("zero_based") and age.current().is_standalone_before("2.4"):
        call.note(because=age.current().because())
        call.kwargs["zero_based"] = False
    return call.proceed()


def add_weight(call: Call) -> Any:
    if call.args and not isinstance(call.args[0], (str, type(None))):
        call.note("The positional arguments are those of Keras 1.")
        name_positionals(call, KERAS_1_ORDER)
    initializer: Any = call.kwargs.get("initializer")
    made = age.of(call.instance)
    if is_function_without_dtype(initializer):
        import tensorflow as tf

        call.note("Calling an initializer function that takes no dtype without one.")
        call.kwargs["initializer"] = lambda shape, dtype=None: tf.cast(initializer(tuple(shape)), dtype)
    elif made and internals.initializer_was_used.get(initializer) and getattr(initializer, "seed", 0) is None:
        if made.precedes("2.10", "Whether an initializer without a seed repeats its values"):
            call.note("An initializer without a seed draws new values each time it is used.", because=made.because())
            call.kwargs["initializer"] = initializer.from_config(initializer.get_config())
    return call.proceed()


def sum_activity_penalty(call: Call) -> Any:
    layer, made = call.instance, age.of(call.instance)
    if not (
        layer.activity_regularizer and made and made.is_standalone_before("2.4", "The scale of an activity_regularizer")
    ):
        return call.proceed()
    import tensorflow as tf

    call.note(because=made.because())
    for output in tf.nest.flatten(call.args[1]):
        layer.add_loss(tf.convert_to_tensor(layer.activity_regularizer(output)))


def carry_outputs_over_masks(call: Call) -> None:
    call.proceed()
    both, caller = call.instance, age.current()
    if both.return_sequences and caller.is_standalone_before("2.4"):
        call.note(because=caller.because())
        both.forward_layer.zero_output_for_mask = both.backward_layer.zero_output_for_mask = False


def end_mask(call: Call) -> None:
    call.proceed()
    caller = age.current()
    if caller.is_tf_keras_before("2.3"):
        call.note(because=caller.because())
        call.instance.supports_masking = False


def keep_channels_last(call: Call) -> None:
    call.proceed()
    layer, caller = call.instance, age.current()
    if layer.data_format != "channels_last" and caller.is_standalone_before("2.4", "LocallyConnected1D's data_format"):
        call.note(because=caller.because())
        layer.data_format = "channels_last"


def keep_states_flat(call: Call) -> Any:
    layer, made = call.instance, age.of(call.instance)
    doubt = "The list of stacked cells' states" if layer.return_state else ""
    if not (made and hasattr(layer.cell, "cells") and made.is_standalone_before("2.4", doubt)):
        return call.proceed()
    call.note(because=made.because())
    name_positionals(call, ("inputs", "initial_state", "constants"))
    # Keras records a layer's first argument by its position.
    call.args = (call.kwargs.pop("inputs"),)
    states = call.kwargs.get("initial_state")
    if states is not None:
        call.kwargs["initial_state"] = tree().pack_sequence_as(list(layer.cell.state_size), tree().flatten(states))
    outputs = call.proceed()
    return tree().flatten(outputs) if layer.return_state else outputs


def _is_old_bilinear(layer: Any) -> bool:
    made = age.of(layer)
    return made is not None and is_old_bilinear(layer, made)


def upsample(call: Call) -> Any:
    layer = call.instance
    if not _is_old_bilinear(layer):
        return call.proceed()
    import tensorflow as tf

    call.note(because=layer._old_age.because())
    (inputs,) = (*call.args, *call.kwargs.values())
    is_first = layer.data_format == "channels_first"
    images = tf.transpose(inputs, (0, 2, 3, 1)) if is_first else inputs
    images = tf.cast(tf.compat.v1.image.resize_bilinear(images, tf.shape(images)[1:3] * layer.size), inputs.dtype)
    images = tf.transpose(images, (0, 3, 1, 2)) if is_first else images
    return tf.ensure_shape(images, layer.compute_output_shape(inputs.shape))


def name_old_interpolation(call: Call) -> Any:
    config = call.proceed()
    if _is_old_bilinear(call.instance):
        call.note()
        config["interpolation"] = _OLD_BILINEAR
    return config


def read_old_interpolation(call: Call) -> Any:
    if call.kwargs.get("interpolation") != _OLD_BILINEAR:
        return call.proceed()
    call.note()
    call.kwargs["interpolation"] = "bilinear"
    made = age.SavedAge("keras<2.3 tensorflow<2", is_tf_keras=False)
    with age.assumed(made):
        call.proceed()
    vars(call.instance)["_old_age"] = made
