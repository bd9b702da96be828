"""Refusing, where it comes to pass, what the chosen execution mode cannot do."""

import linecache
import sys
from functools import partial
from typing import Any

import tensorflow as tf

from compat_shims._fallbacks.tf1 import survey, switches
from compat_shims._fallbacks.tf1.needs import Line
from compat_shims._fallbacks.tf1.survey import Survey
from compat_shims._fallbacks.tf1.switches import intercept, v1
from compat_shims.toolkit import Change, Refusal, frame_code

_KERAS_LOOPS = ("fit", "evaluate", "predict", "train_on_batch", "test_on_batch", "predict_on_batch")
_NOT_THE_USER = ("compat_shims", "tensorflow", "keras", "wrapt")


def refusal(graph: Line, eager: Line) -> Refusal:
    return Refusal(
        f"compat_shims: {graph}, which needs graph mode, but {eager}, which needs eager execution. "
        "One process has one mode. Build and run the TensorFlow 1 part inside `with tf.Graph().as_default():`, "
        "or run the two parts as separate programs."
    )


def calling_line(what: str) -> Line:
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] in _NOT_THE_USER:
        frame = frame.f_back
    return Line(frame_code(frame), frame.f_lineno, what, True)


def guard_eager_execution(change: Change) -> None:
    for name in ("placeholder", "sparse_placeholder"):
        intercept(change, v1, name, partial(_needing_graph, change, "uses tf." + name))
    intercept(change, v1, "get_variable", partial(_getting_variable, change))
    intercept(change, v1.train.Optimizer, "compute_gradients", partial(_failing_eagerly, "differentiates a tensor"))
    intercept(change, v1.train.Saver, "__init__", partial(_failing_eagerly, "uses tf.train.Saver"))


def guard_graph_mode(change: Change, found: Survey) -> None:
    if found.eager is None:
        return
    if found.keras and survey.keras_needs_eager():
        import keras

        for name in _KERAS_LOOPS:
            intercept(change, keras.Model, name, partial(_needing_eager, f"calls Keras's {name}()"))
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
        if switches.reason and is_users and tensor is not None and not tensor.graph.building_function:
            raise refusal(switches.reason, calling_line("calls .numpy()"))
        raise AttributeError(f"{cls.__name__!r} object has no attribute 'numpy'")


def _needing_graph(change: Change, what: str, original: Any, *args: Any, **kwargs: Any) -> Any:
    if tf.executing_eagerly() and switches.is_eager_by_default():
        here, eager = calling_line(what), Survey().eager
        if eager:
            raise refusal(here, eager)
        switches.to_graph_mode(change, here)
    return original(*args, **kwargs)


def _getting_variable(change: Change, original: Any, *args: Any, **kwargs: Any) -> Any:
    """Eagerly, TensorFlow makes a new variable where a graph would share the old one, and says nothing."""
    if tf.executing_eagerly():
        here, found = calling_line("shares a variable through tf.get_variable"), Survey()
        if not survey.is_old(here.code):
            return original(*args, **kwargs)
        if not (found.eager or found.line("keras_models")):
            switches.to_graph_mode(change, here._replace(what="uses tf.get_variable"))
        elif v1.get_variable_scope().reuse:
            raise refusal(here, found.eager or found.line("keras_models") or here)
    return original(*args, **kwargs)


def _failing_eagerly(what: str, original: Any, *args: Any, **kwargs: Any) -> Any:
    try:
        return original(*args, **kwargs)
    except RuntimeError as error:
        here, eager = calling_line(what), Survey().eager
        if eager and survey.is_old(here.code) and tf.executing_eagerly() and "eager" in str(error):
            raise refusal(here, eager) from error
        raise


def _needing_eager(what: str, original: Any, *args: Any, **kwargs: Any) -> Any:
    if switches.reason and not tf.executing_eagerly():
        raise refusal(switches.reason, calling_line(what))
    return original(*args, **kwargs)
