"""Giving each call of a layer the streams of random numbers that it had.

Keras once made the random operations while the model was built, and now makes them whenever it traces a step. So the
seeds are drawn at the symbolic call and kept on its node, which hands them over each time that it runs.
"""

import threading
from functools import partial
from typing import Any, Dict, Iterator, List, Optional, Tuple
from weakref import WeakKeyDictionary

import keras
import tensorflow as tf

from compat_shims._libraries.keras.seeds import drawn_seeds, operations, schemes
from compat_shims._libraries.keras.seeds.streams import Stream
from compat_shims._libraries.keras.shared import internals
from compat_shims.toolkit import Call, Change, is_running, kept

Streams = List[Optional[Stream]]
_COUNTED = (
    "A layer of the program has a branch or a loop, and its random functions were counted by reading it. If it calls "
    "another number of them, all later draws differ."
)


class _HandedOver(threading.local):
    """The layer of the node that is about to run, and the function that gives its streams."""

    next: Tuple[Any, Any] = (None, None)


class _StreamsOfLayers(WeakKeyDictionary):  # type: ignore[type-arg]
    """For tf.keras 2, by their seeds."""


_handed_over = _HandedOver()


def watch(change: Change) -> None:
    change.wrap("keras.layers.Layer.__call__", _call_layer)
    operations.watch(change)


def _call_layer(call: Call) -> Any:
    (expected, take_streams), _handed_over.next = _handed_over.next, (None, None)
    if any(type(each).__name__.endswith("KerasTensor") for each in tf.nest.flatten(call.args[:1])):
        return _symbolic_call(call)
    if operations.is_reading():
        return call.proceed()
    layer = call.instance
    streams = take_streams() if expected is layer else None
    if _is_resting(call):
        with operations.reading((), is_idle=True):
            return call.proceed()
    # Keras 3 runs TimeDistributed step by step, where one operation served all steps.
    is_by_steps = is_running("keras", ">=3") and isinstance(layer, keras.layers.TimeDistributed)
    if streams is not None:
        with operations.reading(() if is_by_steps or _is_repeat(streams) else streams):
            return call.proceed()
    if is_running("keras", ">=3") and drawn_seeds.has_masks(layer):
        if getattr(layer, "seed", None) is None and schemes.current() in (schemes.TF_KERAS_2, schemes.TF_KERAS_2_10):
            if getattr(layer, "dropout", 0) or getattr(layer, "recurrent_dropout", 0):
                schemes.differs("Keras 3 draws the masks of recurrent and attention layers in another order.")
            with operations.reading(_under_the_global_seed(layer)):
                return call.proceed()
    return call.proceed()


def _is_resting(call: Call) -> bool:
    """Keras 3 draws a recurrent layer's masks even outside training."""
    if not is_running("keras", ">=3") or not isinstance(call.instance, (keras.layers.RNN, keras.layers.Bidirectional)):
        return False
    from keras.src.backend.common.global_state import get_global_attribute

    training = call.kwargs.get("training")
    return not (getattr(get_global_attribute("current_call_ctx"), "training", None) if training is None else training)


def _is_repeat(streams: Streams) -> bool:
    """Two operations with one seed in one function would give the same masks."""
    if tf.executing_eagerly():
        return False
    graph = tf.compat.v1.get_default_graph()
    used = getattr(graph, "_compat_shims_streams", ())
    graph._compat_shims_streams = {*used, id(streams)}
    return id(streams) in used


def _under_the_global_seed(layer: Any) -> Iterator[Stream]:
    known = kept(_StreamsOfLayers).setdefault(layer, {})
    while True:
        stream = Stream(None)
        yield stream if tf.executing_eagerly() else known.setdefault(stream.seeds, stream)


def _symbolic_call(call: Call) -> Any:
    layer = call.instance
    scheme = schemes.current(getattr(layer, "seed", None))
    if scheme is None or scheme not in schemes.IN_A_GRAPH:
        return call.proceed()
    with operations.reading((), is_symbolic=True):
        result = call.proceed()
    node = internals.inbound_nodes(layer)[-1]

    def draw(part: Any) -> Streams:
        seeds = drawn_seeds.draw(part, scheme, call.kwargs.get("training"))
        return [None if seed is None else Stream(seed) for seed in seeds]

    if drawn_seeds.nodes_of(layer):
        inner = [(each, draw(part)) for each, part in drawn_seeds.leaves(layer)]
        if any(streams for _, streams in inner):
            _before_running(node, partial(_queue, [each for each in inner if each[1]]))
    else:
        streams = draw(layer)
        if streams:
            call.note(f"Drawing as {scheme} did.", because=schemes.caller().because())
            if drawn_seeds.is_guessed(layer):
                call.note(_COUNTED, because=schemes.caller().because(), fidelity="approximate")
            _before_running(node, partial(_take, node, streams))
    return result


def _before_running(node: Any, take_streams: Any) -> None:
    """A model asks a node for its arguments just before it calls the layer."""
    holder, name = (node.arguments, "fill_in") if is_running("keras", ">=3") else (node, "map_arguments")
    setattr(holder, name, partial(_hand_over, drawn_seeds.layer_of(node), take_streams, getattr(holder, name)))


def _hand_over(layer: Any, take_streams: Any, fill_in: Any, values: Any) -> Any:
    _handed_over.next = layer, take_streams
    return fill_in(values)


def _queue(inner: List[Tuple[Any, Streams]]) -> None:
    """Each use of a model inside another had operations of its own. The outermost use knows them all."""
    queues: Dict[Any, List[Streams]] = {}
    for node, streams in inner:
        queues.setdefault(node, []).append(streams)
    for node, queue in queues.items():
        if not vars(node).get("_queued_streams"):
            vars(node)["_queued_streams"] = queue


def _take(node: Any, own: Streams) -> Streams:
    queue = vars(node).get("_queued_streams")
    return queue.pop(0) if queue else own
