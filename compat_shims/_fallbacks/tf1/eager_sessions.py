"""Sessions and graphs in TensorFlow 1 code that has to run eagerly, which is mostly code around a Keras model."""

import ast
import sys
import weakref
from contextlib import contextmanager
from functools import lru_cache, partial
from typing import Any, Iterator

from compat_shims._fallbacks.tf1 import needs, survey
from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims.toolkit import Change, Code, frame_code, program_of, warn

_fetched: "weakref.WeakValueDictionary[int, Any]" = weakref.WeakValueDictionary()


def allow(change: Change) -> None:
    from tensorflow.python.client.session import BaseSession
    from tensorflow.python.framework.ops import EagerTensor, Graph

    from compat_shims._fallbacks.tf1 import switches

    # In a notebook, the cells before the first session ran eagerly.
    if switches.is_eager_by_default() or (change.code and change.code.is_cell):
        switches.intercept(change, BaseSession, "run", partial(_run, change))
        switches.intercept(change, EagerTensor, "eval", partial(_eval, change))
        switches.intercept(change, Graph, "as_default", partial(_as_default, change))


def _run(change: Change, original: Any, session: Any, fetches: Any, *args: Any, **kwargs: Any) -> Any:
    import tensorflow as tf

    try:
        leaves = tf.nest.flatten(fetches)
    except TypeError:
        # A monitored session's hooks are keys that cannot be sorted.
        leaves = []
    is_fed = any(args[:1]) or kwargs.get("feed_dict")
    # Eagerly, an initializer is None: the variables have their values already.
    if (
        is_fed
        or not leaves
        or not all(_has_value(leaf) or (leaf is None and tf.executing_eagerly()) for leaf in leaves)
    ):
        return original(session, fetches, *args, **kwargs)
    return tf.nest.map_structure(partial(_value, change), fetches)


def _eval(change: Change, original: Any, tensor: Any, feed_dict: Any = None, session: Any = None) -> Any:
    return original(tensor, feed_dict, session) if feed_dict else _value(change, tensor)


def _has_value(fetch: Any) -> bool:
    return hasattr(fetch, "numpy") and not getattr(fetch, "_in_graph_mode", not hasattr(type(fetch), "numpy"))


def _value(change: Change, fetch: Any) -> Any:
    change.note("A session gives the value that an eager tensor already has.")
    is_result = not hasattr(fetch, "assign") or hasattr(fetch, "_parent_op")
    if fetch is not None and is_result:
        if _fetched.get(id(fetch)) is fetch:
            warn(
                "tf.Session.run",
                "This tensor was computed once, eagerly, so fetching it again repeats no update and draws no new "
                "random numbers. To run it as TensorFlow 1 did, build it inside `with tf.Graph().as_default():`.",
            )
        _fetched[id(fetch)] = fetch
    return None if fetch is None else fetch.numpy()


def _as_default(change: Change, original: Any, graph: Any) -> Any:
    import tensorflow as tf

    if type(graph) is tf.Graph and tf.executing_eagerly():
        frame = sys._getframe(2)
        if frame.f_code.co_name == "__enter__" and frame.f_back:
            frame = frame.f_back
        code = frame_code(frame)
        is_ours_to_skip = survey.keras_needs_eager() or graph is tf.compat.v1.get_default_graph()
        if survey.is_old(code) and is_ours_to_skip and _is_for_keras(code, frame.f_lineno):
            change.note("A block that holds Keras calls runs eagerly, and not in the graph that it names.")
            return _outside(graph)
    return original(graph)


@lru_cache(maxsize=None)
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


def write_summaries(call: Any) -> Any:
    """FileWriter refuses to start eagerly, but needs no graph to write the summaries that it is handed."""
    import tensorflow as tf

    if not tf.executing_eagerly():
        return call.proceed()
    call.note()
    with tf.Graph().as_default():
        return call.proceed()
