"""Assigning a layer's `activation` changed its description and its later calls, but no graph that it was in."""

import sys
import traceback
from functools import partial
from typing import Any, List, Optional, Tuple

from keras.src import layers
from keras.src.layers.convolutional import base_conv, base_conv_transpose, base_depthwise_conv, base_separable_conv

from compat_shims._libraries.keras.shared import age, internals
from compat_shims._libraries.keras.shared.graph_mode import built_a_graph
from compat_shims._libraries.keras.shared.one_layer import around
from compat_shims.toolkit import Call, Change, remembered

_OWNERS = (
    *(layers.Activation, layers.Dense, base_conv.BaseConv, base_conv_transpose.BaseConvTranspose),
    *(base_depthwise_conv.BaseDepthwiseConv, base_separable_conv.BaseSeparableConv),
)
_RUN_NODES = ("_run_through_graph", "evaluate_with")
_REPLACED, _MADE_AFTER = "compat_shims_replaced_activations", "compat_shims_made_after"


class _Assignments:
    """Their count is the clock by which a node is earlier or later than one of them."""

    count = 0


def install(change: Change) -> None:
    for owner in _OWNERS:
        if "activation" not in vars(owner):
            change.set(owner, "activation", property(_read, partial(_assign, change)))


def _read(layer: Any) -> Any:
    if "activation" not in vars(layer):
        raise AttributeError(f"{type(layer).__name__!r} object has no attribute 'activation'")
    return vars(layer)["activation"]


def _assign(change: Change, layer: Any, new: Any) -> None:
    old, made = vars(layer).get("activation", new), age.of(layer)
    vars(layer)["activation"] = new
    if old is new or made is None or not internals.inbound_nodes(layer):
        return
    if built_a_graph(age.current(), "What assigning the activation of a connected layer does"):
        change.wrap("keras.src.ops.node.Node", _date_node)
        if _REPLACED not in vars(layer):
            around(layer, "call", partial(_call, change, layer))
        vars(layer)[_REPLACED] = (*vars(layer).get(_REPLACED, ()), (remembered(_Assignments).count, old))
        remembered(_Assignments).count += 1


def _date_node(call: Call) -> None:
    call.proceed()
    vars(call.instance)[_MADE_AFTER] = remembered(_Assignments).count


def _call(change: Change, layer: Any, compute: Any, *args: Any, **kwargs: Any) -> Any:
    connected, latest = _when_connected(), layer.activation
    replaced: List[Tuple[int, Any]] = vars(layer)[_REPLACED]
    then = next((old for count, old in replaced if connected is not None and count >= connected), latest)
    if then is not latest:
        change.note()
    vars(layer)["activation"] = then
    try:
        return compute(*args, **kwargs)
    finally:
        vars(layer)["activation"] = latest


def _when_connected() -> Optional[int]:
    """By the outermost node that is running, since calling a model on a new tensor called its layers again."""
    frames = (frame for frame, _ in traceback.walk_stack(sys._getframe()) if frame.f_code.co_name in _RUN_NODES)
    nodes = [frame.f_locals["node"] for frame in frames]
    return vars(nodes[-1]).get(_MADE_AFTER, 0) if nodes else None
