"""How Keras 2's built-in layers used a mask and passed it on."""

from functools import partial, reduce
from typing import Any, Callable

import keras
from keras import ops
from keras.src.backend.common import masking
from keras.src.layers.merging.base_merge import Merge

from compat_shims._libraries.keras.layers.masks import DOUBT
from compat_shims._libraries.keras.shared import internals
from compat_shims._libraries.keras.shared.age import CodeAge, may_predict_otherwise
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Change

_SOFTMAX = "A masked Softmax layer"


def restore(change: Change, layer: Any, age: CodeAge) -> None:
    if not age.is_old:
        if isinstance(layer, keras.layers.Masking):
            age.precedes("3.0", DOUBT)
    elif isinstance(layer, Merge) and not isinstance(layer, (keras.layers.Concatenate, keras.layers.Dot)):
        around(layer, "call", partial(_merge, change))
        around(layer, "compute_mask", _merged_mask)
        _differs_under_a_mask(layer, lambda: True)
    elif isinstance(layer, (keras.layers.RNN, keras.layers.Bidirectional, keras.layers.TimeDistributed)):
        around(layer, internals.maybe_build, partial(_pass_masks_on, change, layer))
        if type(layer).call is keras.layers.Bidirectional.call:
            around(layer, "call", partial(_carry_over_masked_steps, change, layer, age))
            _differs_under_a_mask(layer, lambda: layer.return_sequences and age.is_standalone_before("2.4"))
    elif type(layer).call is keras.layers.Softmax.call:
        around(layer, "call", partial(_softmax, change, age))
        _differs_under_a_mask(layer, lambda: age.precedes_tensorflow_2_4(_SOFTMAX))


def _differs_under_a_mask(layer: Any, if_so: Callable[[], bool]) -> None:
    """A model can be saved before it has run, so the mask is looked for as the layer is connected."""
    is_masked = False

    def watch(original: Any, call_spec: Any) -> None:
        nonlocal is_masked
        is_masked = is_masked or any(
            masking.get_keras_mask(each) is not None for each in keras.tree.flatten(call_spec.first_arg)
        )
        original(call_spec)

    around(layer, internals.maybe_build, watch)
    may_predict_otherwise(layer, lambda: is_masked and if_so())


def _merge(change: Change, original: Any, inputs: Any) -> Any:
    """Keras 3 leaves masked entries out of the result. Keras 2 merged every value."""
    masks = [masking.get_keras_mask(each) for each in inputs]
    if all(mask is None for mask in masks):
        return original(inputs)
    change.note("A merge combines all values, and a step is masked if it is in any input.")
    for each, mask in zip(inputs, masks):
        if mask is not None:
            masking.set_keras_mask(each, None)
    try:
        return original(inputs)
    finally:
        for each, mask in zip(inputs, masks):
            if mask is not None:
                masking.set_keras_mask(each, mask)


def _merged_mask(original: Any, inputs: Any, mask: Any = None) -> Any:
    masks = [each for each in mask or () if each is not None]
    return reduce(ops.logical_and, masks) if masks else None


def _pass_masks_on(change: Change, layer: Any, original: Any, call_spec: Any) -> None:
    """Done at the first call, as the constructors of these layers switch masking off."""
    original(call_spec)
    first = keras.tree.flatten(call_spec.first_arg)[0]
    if not layer.supports_masking and masking.get_keras_mask(first) is not None:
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
    if mask is not None and mask is masking.get_keras_mask(inputs) and age.precedes_tensorflow_2_4(_SOFTMAX):
        change.note("Softmax takes no account of its input's mask.", because=age.because())
        mask = None
    return original(inputs, mask=mask)
