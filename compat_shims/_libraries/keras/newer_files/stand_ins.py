"""What keeps Keras 3's meaning on Keras 2. Importing this registers it all, so that Keras 2 can save and load it."""

from functools import reduce
from typing import Any, Dict, Optional

import tensorflow as tf

from compat_shims._libraries.keras.newer_files.installed import is_standalone, keras
from compat_shims._libraries.keras.newer_files.saved_files import STAND_IN_PACKAGE
from compat_shims._libraries.keras.shared import internals


def _registered(cls: Any, label: str = "") -> Any:
    if hasattr(keras.utils, "register_keras_serializable"):
        return keras.utils.register_keras_serializable(STAND_IN_PACKAGE, label + cls.__name__)(cls)
    # An earlier Keras saves a class under its own name.
    cls.__name__ = f"{STAND_IN_PACKAGE}>{label}>{cls.__name__}"
    keras.utils.get_custom_objects()[cls.__name__] = cls
    return cls


def saved_name(cls: type) -> str:
    return next(name for name, each in keras.utils.get_custom_objects().items() if each is cls)


@_registered
class WithMask(keras.layers.Layer):
    """Puts its second input on its first as the mask."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.supports_masking = True

    def call(self, inputs: Any) -> Any:
        outputs = tf.identity(inputs[0])
        internals.keras_mask.set(outputs, tf.cast(inputs[1], tf.bool))
        return outputs


@_registered
class BatchSummed(keras.regularizers.Regularizer):
    """An activity penalty of standalone Keras, which was not divided by the batch size."""

    def __init__(self, regularizer: Any) -> None:
        self.regularizer = keras.regularizers.get(regularizer)

    def __call__(self, x: Any) -> Any:
        return self.regularizer(x) * tf.cast(tf.shape(x)[0], x.dtype)

    def get_config(self) -> Dict[str, Any]:
        return {"regularizer": keras.regularizers.serialize(self.regularizer)}


# Keras 2.15 cannot build a subclass of a recurrent layer from its saved shape. Its first call builds it anyway.
_IN_EACH_VARIANT = {"__module__": __name__, "get_build_config": lambda self: None}


def _variants(label: str, names: str, **methods: Any) -> Dict[str, Any]:
    """Each keeps the name of its base, by which Keras files its weights."""
    made = {}
    for name in names.split():
        if hasattr(keras.layers, name):
            cls = type(name, (getattr(keras.layers, name),), {**methods, **_IN_EACH_VARIANT})
            made[name] = _registered(cls, label)
    return made


def _base(layer: Any) -> Any:
    return type(layer).__base__


def _no_mask(self: Any, inputs: Any, mask: Any = None) -> None:
    """The mask ends here."""


def _same_mask(self: Any, inputs: Any, mask: Any = None) -> Any:
    return mask


def _any_mask(self: Any, inputs: Any, mask: Any = None) -> Any:
    return None if mask is None or any(each is None for each in mask) else reduce(tf.logical_or, mask)


def _kept(values: Any, mask: Optional[Any]) -> Any:
    everything = tf.ones_like(values, tf.bool)
    if mask is None:
        return everything
    return everything & (mask[..., None] if len(mask.shape) < len(values.shape) else mask)


def _any_part(self: Any, inputs: Any, mask: Any = None) -> Any:
    if mask is None or all(each is None for each in mask):
        return None
    return tf.reduce_any(tf.concat([_kept(*pair) for pair in zip(inputs, mask)], self.axis), -1)


def _merge_unmasked(self: Any, inputs: Any) -> Any:
    """A masked value is left out. Where all are, a product is zero, and a maximum or minimum is the first value."""
    is_product = isinstance(self, keras.layers.Multiply)
    combine = tf.multiply if is_product else tf.maximum if isinstance(self, keras.layers.Maximum) else tf.minimum
    kept = [_kept(each, internals.keras_mask.get(each)) for each in inputs]
    result, has_value = inputs[0], kept[0]
    for values, is_kept in zip(inputs[1:], kept[1:]):
        result = tf.where(is_kept, tf.where(has_value, combine(result, values), values), result)
        has_value = has_value | is_kept
    return tf.where(has_value, result, tf.zeros_like(result)) if is_product else result


def _zeroed_softmax(self: Any, inputs: Any, mask: Any = None) -> Any:
    outputs = _base(self).call(self, inputs, mask)
    return outputs if mask is None else outputs * tf.cast(mask, outputs.dtype)


def _unmasked_softmax(self: Any, inputs: Any, mask: Any = None) -> Any:
    return _base(self).call(self, inputs, None if mask is internals.keras_mask.get(inputs) else mask)


def _attend(
    self: Any,
    query: Any,
    value: Any,
    key: Any = None,
    attention_mask: Any = None,
    return_attention_scores: bool = False,
    training: Any = None,
    use_causal_mask: bool = False,
) -> Any:
    """A query that may attend to nothing gets zeros and not the mean, except on Keras 3's fused path."""
    self._is_fused = not (internals.attention_dropout(self) or return_attention_scores or len(query.shape) != 3)
    more = {"use_causal_mask": True} if use_causal_mask else {}
    outputs = _base(self).call(self, query, value, key, attention_mask, return_attention_scores, training, **more)
    # Later layers find no mask on what this one was given.
    for each in (query, value, key):
        if internals.keras_mask.get(each) is not None:
            internals.keras_mask.set(each, None)
    return outputs


def _zeroed_scores(self: Any, attention_scores: Any, attention_mask: Any = None) -> Any:
    scores = internals.masked_softmax(_base(self))(self, attention_scores, attention_mask)
    if attention_mask is None or self._is_fused:
        return scores
    while len(attention_mask.shape) < len(scores.shape):
        attention_mask = tf.expand_dims(attention_mask, -2 * len(internals.attention_axes(self)) - 1)
    return scores * tf.cast(attention_mask, scores.dtype)


def _carry_over(self: Any, input_shape: Any) -> None:
    self.forward_layer.zero_output_for_mask = self.backward_layer.zero_output_for_mask = False
    _base(self).build(self, input_shape)


def _zeroed_steps(self: Any, inputs: Any, mask: Any = None, training: Any = None, initial_state: Any = None) -> Any:
    outputs = _base(self).call(self, inputs, mask=mask, training=training, initial_state=initial_state)
    mask = mask[0] if isinstance(mask, list) else mask
    if mask is None or not self.return_sequences:
        return outputs
    parts, count = tf.nest.flatten(outputs), 1 if self.merge_mode else 2
    for place, part in enumerate(parts[:count]):
        parts[place] = part * tf.cast(mask[..., None], part.dtype)
        vars(parts[place]).update(_uses_learning_phase=getattr(part, "_uses_learning_phase", False))
    return tf.nest.pack_sequence_as(outputs, parts)


def _bilinear(self: Any, inputs: Any, **options: bool) -> Any:
    is_first = self.data_format == "channels_first"
    images = tf.transpose(inputs, (0, 2, 3, 1)) if is_first else inputs
    size = tf.shape(images)[1:3] * self.size
    images = tf.cast(tf.compat.v1.image.resize_bilinear(images, size, **options), inputs.dtype)
    images = tf.transpose(images, (0, 3, 1, 2)) if is_first else images
    return tf.ensure_shape(images, self.compute_output_shape(keras.backend.int_shape(inputs)))


def _corner_bilinear(self: Any, inputs: Any) -> Any:
    return _bilinear(self, inputs)


def _centred_bilinear(self: Any, inputs: Any) -> Any:
    return _bilinear(self, inputs, half_pixel_centers=True)


_RECURRENT = "RNN SimpleRNN LSTM GRU ConvLSTM1D ConvLSTM2D ConvLSTM3D Bidirectional TimeDistributed"
ENDING_MASKS = _variants("MaskEnding", _RECURRENT, compute_mask=_no_mask)
PASSING_MASKS = _variants("MaskPassing", "Rescaling Normalization Identity", compute_mask=_same_mask)
MERGING_MASKS = {
    **_variants("Masked", "Add Subtract Average", compute_mask=_any_mask),
    **_variants("Masked", "Multiply Maximum Minimum", compute_mask=_any_mask, _merge_function=_merge_unmasked),
    **_variants("Masked", "Concatenate", compute_mask=_any_part),
}
ZEROING = {
    **_variants("Zeroing", "Softmax", call=_zeroed_softmax),
    **_variants("Zeroing", "MultiHeadAttention", call=_attend, _masked_softmax=_zeroed_scores),
}
# What the shims did on Keras 3 for code from before TensorFlow 2.4.
EARLY = {
    **_variants("Early", "UpSampling2D", call=_corner_bilinear),
    **_variants("Early", "Bidirectional", build=_carry_over),
    **_variants("Early", "Softmax", call=_unmasked_softmax),
}
# What tf.keras does, for standalone Keras.
LATE = {
    **_variants("Late", "UpSampling2D" * is_standalone, call=_centred_bilinear),
    **_variants("Late", "Bidirectional" * is_standalone, call=_zeroed_steps),
}
LATE_AND_ENDING = _variants("LateEnding", "Bidirectional" * is_standalone, call=_zeroed_steps, compute_mask=_no_mask)
