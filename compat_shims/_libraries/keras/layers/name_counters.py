"""Keras 2 counted automatic names for each TensorFlow graph, so that they began again with a new default graph."""

import sys
import weakref
from collections import defaultdict
from typing import Any

from compat_shims import toolkit
from compat_shims._libraries.keras.layers.base_layer import UNNAMED_LAYER
from compat_shims.shim import Step
from compat_shims.toolkit import Change

_COUNTERS = "object_name_uids"


class _Graphs:
    def __init__(self) -> None:
        self.counters: Any = weakref.WeakKeyDictionary()
        self.in_use: Any = None


def count_by_graph(change: Change) -> None:
    from keras.src.backend.common import global_state

    graphs = sys.modules.get("tensorflow.python.framework.ops")
    if graphs is None:
        return
    graph, known = graphs.get_default_graph(), toolkit.kept(_Graphs)
    while graph.building_function and getattr(graph, "outer_graph", None) is not None:
        graph = graph.outer_graph
    current = global_state.get_global_attribute(_COUNTERS, defaultdict(int), set_to_default=True)
    # Counters that we have not seen are the first, another thread's, or those that `clear_session` has just made.
    if current is not known.in_use:
        known.counters[graph] = current
    known.in_use = known.counters.setdefault(graph, defaultdict(int))
    if known.in_use is not current:
        change.note()
        global_state.set_global_attribute(_COUNTERS, known.in_use)


SHIMS = [
    Step(
        "keras.layers.Layer.names_by_graph",
        count_by_graph,
        of=UNNAMED_LAYER,
        versions=">=3",
        reason="Automatic names such as dense_1 began again in each TensorFlow graph.",
        fix="name the layers that you look up, or call keras.utils.clear_session()",
    ),
]
