"""Keras 3 writes each mask into the graph as an argument. Keras 2 carries masks on the tensors themselves."""

from typing import Any, Dict, List

import tensorflow as tf

from compat_shims._libraries.keras.newer_files import options, stand_ins
from compat_shims._libraries.keras.newer_files.installed import is_a, keras
from compat_shims._libraries.keras.shared import internals

_ATTENDED = ("query_mask", "value_mask", "key_mask")


class Masks:
    """Follows where masks come from, so that an argument which only repeats the tensor's own mask can be left out."""

    def __init__(self) -> None:
        # By the id of a tensor: the origin of its values, and that of the mask which it carries.
        self._computed: Dict[int, Any] = {}
        self._carried: Dict[int, Any] = {}

    def note_operation(self, kind: str, args: List[Any], settings: Dict[str, Any], output: Any) -> None:
        origins = {self._computed.get(id(each)) for each in args}
        if kind == "NotEqual" and len(args) == 2 and isinstance(args[1], (int, float)):
            self._computed[id(output)] = (id(args[0]), args[1])
        elif len(origins) == 1 and None not in origins:
            if kind in ("LogicalAnd", "LogicalOr", "ConvertToTensor"):
                self._computed[id(output)] = origins.pop()
            elif kind == "Any" and settings.get("axis") in (-1, [-1]) and not settings.get("keepdims"):
                self._computed[id(output)] = ("any", origins.pop())

    def note_layer(self, layer: Any, args: List[Any], outputs: Any) -> None:
        origins = {self._carried.get(id(each)) for each in tf.nest.flatten(args) if _has_mask(each)}
        for each in args if type(layer) is stand_ins.ZEROING.get("MultiHeadAttention") else ():
            self._carried.pop(id(each), None)
        if type(layer) is keras.layers.Embedding:
            origins = {(id(args[0]), 0)}
        elif type(layer) is keras.layers.Masking:
            origins = {("any", (id(args[0]), layer.mask_value))}
        elif not _passes_masks_unchanged(layer):
            return
        if len(origins) == 1:
            origin = origins.pop()
            self._carried.update((id(each), origin) for each in tf.nest.flatten(outputs) if _has_mask(each))

    def hand_over(self, layer: Any, args: List[Any], kwargs: Dict[str, Any]) -> None:
        if is_a(layer, "MultiHeadAttention") and _is_plain(layer):
            for place, name in enumerate(_ATTENDED):
                mask = kwargs.pop(name, None)
                if mask is not None and not self._repeats(mask, args[min(place, len(args) - 1)]):
                    args[len(args) :] = args[-1:] * (place + 1 - len(args))
                    args[place] = stand_ins.WithMask(dtype=args[place].dtype.name)([args[place], mask])
        masks, tensors = tf.nest.flatten(kwargs.get("mask")), tf.nest.flatten(args[:1])
        is_repeated = len(masks) == len(tensors) and all(map(self._repeats, masks, tensors))
        if is_repeated or _is_empty(masks):
            kwargs.pop("mask", None)

    def withhold(self, args: List[Any], kwargs: Dict[str, Any]) -> None:
        """Keras 3 gives a recurrent layer no mask by itself if that has an initial state."""
        if kwargs.get("initial_state") is not None and _is_empty(kwargs.get("mask")) and _has_mask(args[0]):
            args[0] = tf.identity(args[0])

    def _repeats(self, mask: Any, tensor: Any) -> bool:
        if mask is None:
            return not _has_mask(tensor)
        return id(mask) in self._computed and self._computed[id(mask)] == self._carried.get(id(tensor))


def _has_mask(tensor: Any) -> bool:
    return internals.keras_mask.get(tensor) is not None


def _is_empty(masks: Any) -> bool:
    return all(each is None for each in tf.nest.flatten(masks))


def _is_plain(layer: Any) -> bool:
    return options.is_built_in(type(layer)) or type(layer).__module__ == stand_ins.__name__


def _passes_masks_unchanged(layer: Any) -> bool:
    others = (keras.Model, keras.layers.Lambda, keras.layers.Concatenate, keras.layers.TimeDistributed)
    return _is_plain(layer) and not isinstance(layer, others)
