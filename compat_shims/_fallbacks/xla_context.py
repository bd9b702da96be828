"""Whether a graph is being built for XLA."""

from typing import Any

from tensorflow.python.ops import control_flow_util


def is_inside_xla(graph: Any) -> bool:
    while graph is not None:
        if control_flow_util.GetContainingXLAContext(graph._get_control_flow_context()) is not None:
            return True
        graph = getattr(graph, "outer_graph", None)
    return False
