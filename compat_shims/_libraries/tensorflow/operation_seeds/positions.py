"""How many operations a graph would have in TensorFlow 1.15, where some functions made more of them."""

import re
import sys
from typing import Any, Optional, Tuple

from tensorflow.python.framework import ops, tensor_util

from compat_shims._libraries.tensorflow.narrow_casts import EXTRA_OPERATION
from compat_shims.toolkit import Call, argument, is_running, set_argument

_FLATTENED = re.compile(r"(^|/)flatten(_\d+)?/Const(_\d+)?:0$")
_CONVOLUTION_LAYERS = re.compile(r"layers.convolutional(.base_conv)?\.py$")


class _Count:
    def __init__(self) -> None:
        self.seen = 0
        self.missing = 0
        # The position of the random operation in the dropout that is being made.
        self.in_dropout: Optional[int] = None

    def position(self, graph: Any) -> int:
        new = graph.get_operations()[self.seen :] if is_running("tensorflow", ">=2.13") else []
        self.seen += len(new)
        self.missing += sum(map(_missing_beside, new))
        return int(graph.version + self.missing)


def _missing_beside(op: Any) -> int:
    if op.type == "Split":
        return 1
    if op.type == "Cast" and EXTRA_OPERATION in op.name:
        return -1
    if op.type in ("Conv2D", "Conv3D"):
        # A layer made a constant of its dilation rate.
        return int(any(_CONVOLUTION_LAYERS.search(frame.filename) for frame in op.traceback))
    if op.type == "Reshape" and _FLATTENED.search(op.inputs[1].name):
        # Flatten read an unknown batch size from the tensor.
        return 6 if op.outputs[0].shape.as_list()[0] is None else 0
    return 0


def _count_of_seeded_graph() -> Optional[_Count]:
    graph = ops.get_default_graph()
    if ops.executing_eagerly_outside_functions() or graph.seed is None:
        return None
    graph._compat_shims_count = getattr(graph, "_compat_shims_count", None) or _Count()
    return graph._compat_shims_count


def get_seed(call: Call) -> Any:
    count = _count_of_seeded_graph()
    if count is None:
        return call.proceed()
    position = count.in_dropout
    if position is None:
        before, after = _missing_in_random_uniform()
        position = count.position(ops.get_default_graph()) + before
        count.missing += before + after
    if argument(call, 0, "op_seed") is None:
        call.note()
        set_argument(call, 0, "op_seed", position)
    return call.proceed()


def _missing_in_random_uniform() -> Tuple[int, int]:
    """It no longer makes constants of the bounds 0 and 1, nor scales by them."""
    frame: Any = sys._getframe()
    while frame.f_back and not frame.f_globals.get("__name__", "").startswith("tensorflow."):
        frame = frame.f_back
    known = frame.f_locals if frame.f_code.co_name == "random_uniform" else {}
    if not known.get("minval_is_zero") or known["dtype"].is_integer:
        return 0, 0
    return (2, 3) if known["maxval_is_one"] else (0, 2)


def dropout(call: Call) -> Any:
    count, rate = _count_of_seeded_graph(), argument(call, 1, "rate")
    if count is None or (not tensor_util.is_tf_type(rate) and rate == 0):
        return call.proceed()
    graph, is_tensor = ops.get_default_graph(), tensor_util.is_tf_type(rate)
    start = count.position(graph) + (not is_tensor) + _needs_an_operation(argument(call, 0, "x"), graph)
    # The shape and the two bounds came before the random operation, and twelve operations from it on.
    count.in_dropout = start + 3
    try:
        return call.proceed()
    finally:
        count.in_dropout = None
        end = count.position(graph)
        count.missing += start + 15 - end


def _needs_an_operation(value: Any, graph: Any) -> bool:
    """To become a tensor, or to enter the branch that is being made."""
    return not hasattr(value, "op") or value.op._get_control_flow_context() is not graph._get_control_flow_context()
