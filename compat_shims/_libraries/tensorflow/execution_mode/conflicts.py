"""Refusing, where it comes to pass, what the chosen execution mode cannot do."""

import linecache
import sys
from functools import partial
from importlib import import_module
from typing import Any

import tensorflow as tf

from compat_shims._libraries.tensorflow.execution_mode import survey, switches
from compat_shims._libraries.tensorflow.execution_mode.needs import Line
from compat_shims._libraries.tensorflow.execution_mode.survey import Survey
from compat_shims._libraries.tensorflow.shared import ages
from compat_shims.toolkit import Call, Change, Refusal, frame_code

_V1 = "tf.compat.v1."
_KERAS_LOOPS = ("fit", "evaluate", "predict", "train_on_batch", "test_on_batch", "predict_on_batch")
_NOT_THE_USER = ("compat_shims", "tensorflow", "keras", "wrapt")


def _refusal(graph: Line, eager: Line) -> Refusal:
    return Refusal(
        f"compat_shims: {graph}, which needs graph mode, but {eager}, which needs eager execution. "
        "One process has one mode. Build and run the TensorFlow 1 part inside `with tf.Graph().as_default():`, "
        "or run the two parts as separate programs."
    )


def _calling_line(what: str) -> Line:
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_USER:
        frame = frame.f_back
    return Line(frame_code(frame), frame.f_lineno, what, True)


def guard_eager_execution(change: Change) -> None:
    for name in ("placeholder", "sparse_placeholder"):
        change.wrap(_V1 + name, partial(_needing_graph, change, "uses tf." + name))
    change.wrap(_V1 + "get_variable", partial(_getting_variable, change))
    change.wrap(_V1 + "train.Optimizer.compute_gradients", partial(_failing_eagerly, "differentiates a tensor"))
    change.wrap(_V1 + "train.Saver.__init__", partial(_failing_eagerly, "uses tf.train.Saver"))


def guard_graph_mode(change: Change, found: Survey) -> None:
    if found.eager is None:
        return
    if found.keras and survey.keras_needs_eager():
        import_module("keras")
        for name in _KERAS_LOOPS:
            change.wrap("keras.Model." + name, partial(_needing_eager, f"calls Keras's {name}()"))
    if found.line("eager_idioms"):
        symbolic = getattr(sys.modules["tensorflow.python.framework.ops"], "SymbolicTensor", tf.Tensor)
        if not isinstance(vars(symbolic).get("numpy"), _NoValue):
            change.set(symbolic, "numpy", _NoValue())


class _NoValue:
    """Graph tensors have no `numpy`. TensorFlow asks, and still gets that answer; the user's call gets the reason."""

    def __get__(self, tensor: Any, cls: Any = None) -> Any:
        frame = sys._getframe(1)
        is_call = ".numpy()" in linecache.getline(frame.f_code.co_filename, frame.f_lineno)
        is_users = is_call and "hasattr" not in frame.f_code.co_names and not frame_code(frame).is_installed
        reason = switches.reason()
        if reason and is_users and tensor is not None and not tensor.graph.building_function:
            raise _refusal(reason, _calling_line("calls .numpy()"))
        raise AttributeError(f"{cls.__name__!r} object has no attribute 'numpy'")


def _needing_graph(change: Change, what: str, call: Call) -> Any:
    if tf.executing_eagerly() and switches.is_eager_by_default():
        here, eager = _calling_line(what), Survey().eager
        if eager:
            raise _refusal(here, eager)
        switches.to_graph_mode(change, here)
    return call.proceed()


def _getting_variable(change: Change, call: Call) -> Any:
    """Eagerly, TensorFlow makes a new variable where a graph would share the old one, and says nothing."""
    if tf.executing_eagerly():
        here, found = _calling_line("shares a variable through tf.get_variable"), Survey()
        if not ages.is_old(here.code):
            return call.proceed()
        if not (found.eager or found.line("keras_models")):
            switches.to_graph_mode(change, here._replace(what="uses tf.get_variable"))
        elif tf.compat.v1.get_variable_scope().reuse:
            raise _refusal(here, found.eager or found.line("keras_models") or here)
    return call.proceed()


def _failing_eagerly(what: str, call: Call) -> Any:
    try:
        return call.proceed()
    except RuntimeError as error:
        here, eager = _calling_line(what), Survey().eager
        if eager and ages.is_old(here.code) and tf.executing_eagerly() and "eager" in str(error):
            raise _refusal(here, eager) from error
        raise


def _needing_eager(what: str, call: Call) -> Any:
    reason = switches.reason()
    if reason and not tf.executing_eagerly():
        raise _refusal(reason, _calling_line(what))
    return call.proceed()
