"""How Keras 2's built-in layers used a mask and passed it on."""

from functools import partial, reduce
from typing import Any, Callable

import keras
from keras import ops
from keras.src.layers.merging.base_merge import Merge

from compat_shims._libraries.keras.layers.masks import DOUBT, given_masks
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge, may_predict_otherwise
from compat_shims._libraries.keras.shared.age import of as age_of
from compat_shims._libraries.keras.shared.moved_helpers import get_keras_mask, set_keras_mask
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change, argument

_SOFTMAX = "A masked Softmax layer"


def restore(change: Change, layer: Any, age: CodeAge) -> None:
    if not age.is_old:
        if isinstance(layer, keras.layers.Masking):
            age.precedes("3.0", DOUBT)
    elif isinstance(layer, keras.layers.Concatenate):
        _replace_mask(layer, partial(_concatenated_mask, change, layer))
    elif isinstance(layer, Merge) and not isinstance(layer, keras.layers.Dot):
        around(layer, "call", partial(_merge, change))
        _replace_mask(layer, _merged_mask)
    elif isinstance(layer, keras.layers.MultiHeadAttention):
        # On the class, so that a subclass's `super().call` comes through it too.
        change.wrap("keras.layers.MultiHeadAttention.call", _attend)
        _differs_under_a_mask(layer, lambda: True, in_any_argument=True)
    elif type(layer) in (keras.layers.Normalization, keras.layers.Rescaling, keras.layers.Identity):
        _replace_mask(layer, partial(_no_mask, change))
        if type(layer) is keras.layers.Identity:
            around(layer, "call", _without_masks)
    elif type(layer) is keras.layers.ReLU and age.is_tf_keras and age.precedes("2.3", ""):
        _replace_mask(layer, partial(_no_mask, change))
    elif type(layer).call in (keras.layers.PReLU.call, keras.layers.GroupNormalization.call):
        given_masks.accept_mask(change, layer)
    elif isinstance(layer, (keras.layers.RNN, keras.layers.Bidirectional, keras.layers.TimeDistributed)):
        around(layer, internals.maybe_build, partial(_pass_masks_on, change, layer))
        if type(layer).call == keras.layers.Bidirectional.call:
            around(layer, "call", partial(_carry_over_masked_steps, change, layer, age))
            _differs_under_a_mask(layer, lambda: layer.return_sequences and age.is_standalone_before("2.4"))
    elif type(layer).call is keras.layers.Softmax.call:
        around(layer, "call", partial(_softmax, change, age))
        _differs_under_a_mask(layer, lambda: age.precedes_tensorflow_2_4(_SOFTMAX))
    elif internals.apply_scores.get(type(layer)) is internals.apply_scores(keras.layers.Attention):
        around(layer, internals.apply_scores, partial(_apply_scores, change))


def _replace_mask(layer: Any, compute_mask: Callable[..., Any]) -> None:
    if type(layer).compute_mask.__module__.startswith("keras."):
        around(layer, "compute_mask", compute_mask)
    _differs_under_a_mask(layer, lambda: True)


def _differs_under_a_mask(layer: Any, if_so: Callable[[], bool], in_any_argument: bool = False) -> None:
    """A model can be saved before it has run, so the mask is looked for as the layer is connected."""
    is_masked = False

    def watch(original: Any, call_spec: Any) -> None:
        nonlocal is_masked
        given = call_spec.tensor_arguments_dict if in_any_argument else call_spec.first_arg
        is_masked = is_masked or any(get_keras_mask(each) is not None for each in keras.tree.flatten(given))
        original(call_spec)

    around(layer, internals.maybe_build, watch)
    may_predict_otherwise(layer, lambda: is_masked and if_so())


def _merge(change: Change, original: Any, inputs: Any) -> Any:
    """Keras 3 leaves masked entries out of the result. Keras 2 merged every value."""
    masks = [get_keras_mask(each) for each in inputs]
    if all(mask is None for mask in masks):
        return original(inputs)
    change.note("A merge combines all values, and a step is masked if it is in any input.")
    for each, mask in zip(inputs, masks):
        if mask is not None:
            set_keras_mask(each, None)
    try:
        return original(inputs)
    finally:
        for each, mask in zip(inputs, masks):
            if mask is not None:
                set_keras_mask(each, mask)


def _masks_of(inputs: Any, given: Any) -> Any:
    """Before 3.4, Keras gave a layer no masks for a list of inputs."""
    return [get_keras_mask(each) for each in inputs] if given is None else given


def _merged_mask(original: Any, inputs: Any, mask: Any = None) -> Any:
    masks = [each for each in _masks_of(inputs, mask) if each is not None]
    return reduce(ops.logical_and, masks) if masks else None


def _concatenated_mask(change: Change, layer: Any, original: Any, inputs: Any, mask: Any = None) -> Any:
    """Keras 3 keeps a step that any input keeps, and an input with no mask keeps them all."""
    mask = _masks_of(inputs, mask)
    if not isinstance(mask, (list, tuple)) or len(mask) != len(inputs) or all(each is None for each in mask):
        return original(inputs, mask)
    change.note("Concatenate masks a step that is masked in any input.")
    kept = []
    for values, own in zip(inputs, mask):
        everything = ops.ones_like(values, dtype="bool")
        if own is not None and len(own.shape) < len(values.shape):
            own = ops.expand_dims(own, -1)
        kept.append(everything if own is None else ops.logical_and(everything, own))
    return ops.all(ops.concatenate(kept, axis=layer.axis), axis=-1)


def _no_mask(change: Change, original: Any, inputs: Any, previous_mask: Any = None) -> None:
    if any(each is not None for each in keras.tree.flatten(previous_mask)):
        change.note("A mask ends at Identity, Normalization, Rescaling and the ReLU of early tf.keras.")


def _without_masks(original: Any, inputs: Any) -> Any:
    """Identity returns the very tensors that it is given, and a mask is kept on its tensor."""
    return keras.tree.map_structure(
        lambda each: each if get_keras_mask(each) is None else ops.reshape(each, ops.shape(each)),
        original(inputs),
    )


def _attend(call: Call) -> Any:
    """Keras 2 read the masks from the tensors and left them there. Keras 3 takes them off, for all later layers too."""
    if age_of(call.instance) is None:
        return call.proceed()
    tensors = {name: argument(call, place, name) for place, name in enumerate(("query", "value", "key"))}
    masks = {name: get_keras_mask(each) for name, each in tensors.items() if each is not None}
    masks = {name: mask for name, mask in masks.items() if mask is not None}
    for name, mask in masks.items():
        call.note("MultiHeadAttention leaves the masks on its inputs.")
        # Keras 3 fills these in only for a `call` that names them, which an old subclass's does not.
        if len(call.args) <= 3 and call.kwargs.get(name + "_mask") is None:
            call.kwargs[name + "_mask"] = mask
    # Keras 3's quicker way, which returns no scores, also gives those of a masked query no gradient.
    drops_scores = "query" in masks and len(call.args) <= 3 and not call.kwargs.get("return_attention_scores")
    if drops_scores:
        call.kwargs["return_attention_scores"] = True
    try:
        outputs = call.proceed()
        return outputs[0] if drops_scores else outputs
    finally:
        for name, mask in masks.items():
            set_keras_mask(tensors[name], mask)


def _pass_masks_on(change: Change, layer: Any, original: Any, call_spec: Any) -> None:
    """Done at the first call, as the constructors of these layers switch masking off."""
    original(call_spec)
    first = keras.tree.flatten(call_spec.first_arg)[0]
    if not layer.supports_masking and get_keras_mask(first) is not None:
        change.note("Recurrent layers and TimeDistributed pass their mask on.")
        layer.supports_masking = True
        may_predict_otherwise(layer, lambda: getattr(layer, "return_sequences", True))


def _carry_over_masked_steps(change: Change, layer: Any, age: CodeAge, original: Any, *args: Any, **kwargs: Any) -> Any:
    is_affected = kwargs.get("mask") is not None and layer.return_sequences
    if is_affected and age.is_standalone_before("2.4", "The output of Bidirectional at a masked step"):
        change.note("At a masked step, Bidirectional repeats its last output.", because=age.because())
        layer.forward_layer.zero_output_for_mask = layer.backward_layer.zero_output_for_mask = False
    return original(*args, **kwargs)


def _softmax(change: Change, age: CodeAge, original: Any, inputs: Any, mask: Any = None) -> Any:
    is_inherited = mask is not None and (mask is get_keras_mask(inputs) or len(mask.shape) == len(inputs.shape) - 1)
    if is_inherited and age.precedes_tensorflow_2_4(_SOFTMAX):
        change.note("Softmax takes no account of its input's mask.", because=age.because())
        mask = None
    return original(inputs if mask is None else _lowered(change, inputs, mask), mask=None)


def _apply_scores(change: Change, original: Any, scores: Any, value: Any, scores_mask: Any = None, **mode: Any) -> Any:
    if scores_mask is not None:
        scores = _lowered(change, scores, scores_mask[:, None] if len(scores_mask.shape) == 2 else scores_mask)
    return original(scores, value, None, **mode)


def _lowered(change: Change, scores: Any, mask: Any) -> Any:
    """Keras 2 took a large number from the masked scores. Keras 3 also gives them the weight zero."""
    change.note("Where all scores are masked, they share the weight equally.")
    large = 3e4 if keras.backend.standardize_dtype(scores.dtype) == "float16" else 1e9
    return scores - large * (1 - ops.cast(mask, scores.dtype))
