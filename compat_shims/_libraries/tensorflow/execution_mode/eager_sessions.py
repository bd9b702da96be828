"""Sessions and graphs in TensorFlow 1 code that has to run eagerly, which is mostly code around a Keras model."""

import ast
import sys
from contextlib import contextmanager
from functools import partial
from types import FrameType
from typing import Any, Dict, Iterator, Tuple
from weakref import WeakValueDictionary

import tensorflow as tf

from compat_shims._libraries.tensorflow.execution_mode import needs, survey, switches
from compat_shims._libraries.tensorflow.execution_mode.survey import Survey
from compat_shims._libraries.tensorflow.shared import ages
from compat_shims.toolkit import Call, Change, Code, argument, frame_code, is_under, kept, program_of, warn


class _Seen:
    def __init__(self) -> None:
        self.fetched: "WeakValueDictionary[int, Any]" = WeakValueDictionary()
        self.is_for_keras: Dict[Tuple[Code, int], bool] = {}


def allow(change: Change) -> None:
    # In a notebook, the cells before the first session ran eagerly.
    if switches.is_eager_by_default() or (change.code and change.code.is_cell):
        change.wrap("tf.python.client.session.BaseSession.run", _run)
        change.wrap("tf.python.framework.ops.EagerTensor.eval", _eval)
        change.wrap("tf.python.framework.ops.Graph.as_default", _as_default)


def _run(call: Call) -> Any:
    fetches = argument(call, 0, "fetches")
    try:
        leaves = tf.nest.flatten(fetches) if call.args or "fetches" in call.kwargs else []
    except TypeError:
        # A monitored session's hooks are keys that cannot be sorted.
        leaves = []
    # Eagerly, an initializer is None: the variables have their values already.
    if (
        argument(call, 1, "feed_dict")
        or not leaves
        or not all(_has_value(leaf) or (leaf is None and tf.executing_eagerly()) for leaf in leaves)
    ):
        return call.proceed()
    return tf.nest.map_structure(partial(_value, call), fetches)


def _eval(call: Call) -> Any:
    return call.proceed() if argument(call, 0, "feed_dict") else _value(call, call.instance)


def _has_value(fetch: Any) -> bool:
    return hasattr(fetch, "numpy") and not getattr(fetch, "_in_graph_mode", not hasattr(type(fetch), "numpy"))


def _value(call: Call, fetch: Any) -> Any:
    call.note("A session gives the value that an eager tensor already has.")
    is_result = not hasattr(fetch, "assign") or hasattr(fetch, "_parent_op")
    if fetch is not None and is_result:
        fetched = kept(_Seen).fetched
        if fetched.get(id(fetch)) is fetch:
            warn(
                "tf.Session.run",
                "This tensor was computed once, eagerly, so fetching it again repeats no update and draws no new "
                "random numbers. To run it as TensorFlow 1 did, build it inside `with tf.Graph().as_default():`.",
            )
        fetched[id(fetch)] = fetch
    return None if fetch is None else fetch.numpy()


def _as_default(call: Call) -> Any:
    graph = call.instance
    if type(graph) is tf.Graph and tf.executing_eagerly():
        frame = _entering_frame()
        code, known = frame_code(frame), kept(_Seen).is_for_keras
        is_ours_to_skip = survey.keras_needs_eager() or graph is tf.compat.v1.get_default_graph()
        if ages.is_old(code) and is_ours_to_skip:
            place = code, frame.f_lineno
            if place not in known:
                known[place] = _is_for_keras(*place)
            if known[place]:
                call.note("A block that holds Keras calls runs eagerly, and not in the graph that it names.")
                return _outside(graph)
    return call.proceed()


def _entering_frame() -> FrameType:
    frame = sys._getframe(2)
    while frame.f_back and is_under(frame.f_globals.get("__name__", ""), ("compat_shims._engine", "wrapt")):
        frame = frame.f_back
    # A session enters its graph for its caller's `with`.
    return frame.f_back if frame.f_code.co_name == "__enter__" and frame.f_back else frame


def _is_for_keras(code: Code, number: int) -> bool:
    program, own = Survey(), needs.of(code, program_of(code))
    if own is None or not program.keras:
        return False
    if not (program.runs or program.compat_runs or own.shared_builders):
        return True
    spans = [needs.span(node) for node in ast.walk(own.facts.tree) if isinstance(node, ast.With)]
    first, last = max((span for span in spans if span[0] <= number <= span[1]), default=(0, 0))
    keras, graph = own.keras_models + own.trains + own.infers, own.runners + own.fetches + own.shared_builders
    return any(first <= line.number <= last for line in keras) and not any(
        first <= line.number <= last for line in graph
    )


@contextmanager
def _outside(graph: Any) -> Iterator[Any]:
    yield graph


def write_summaries(call: Call) -> Any:
    """FileWriter refuses to start eagerly, but needs no graph to write the summaries that it is handed."""
    if not tf.executing_eagerly():
        return call.proceed()
    call.note()
    with tf.Graph().as_default():
        return call.proceed()
